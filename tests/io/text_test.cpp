#include "support/data.hpp"
#include "support/test.hpp"

#include <lodestar/io/file.hpp>
#include <lodestar/io/text.hpp>

#include <clocale>
#include <locale>

namespace text = ls::io::text;

TEST_CASE("lines are numbered alike under every line ending") {
    const char* content = GENERATE("a\n\n b \n", "a\r\n\r\n\tb", "a\r\rb\r", "\xEF\xBB\xBF\ta\n \nb\n\n");
    text::line_reader lines{content, "file"};
    CHECK(std::string(lines.next().value_or("")) == "a");
    CHECK(std::string(lines.next().value_or("")) == "b");
    CHECK(lines.fail("cell ", 7).message() == "file:3: cell 7");
    CHECK(!lines.next());
}

TEST_CASE("words come off either end") {
    std::string_view rest = " one\ttwo  three four ";
    CHECK(std::string(text::take_word(rest)) == "one");
    CHECK(std::string(text::take_last_word(rest)) == "four");
    CHECK(std::string(rest) == "two  three");
    rest = "  ";
    CHECK(text::take_word(rest).empty());
    CHECK(text::take_last_word(rest).empty());
}

TEST_CASE("a number is the whole word, finite and in range") {
    CHECK(text::to_number<int>("+12") == 12);
    CHECK(text::to_number<int>("-3") == -3);
    CHECK(text::to_number<double>("-5e-1") == -0.5);
    for (const char* word : {"", "+", "+-1", "1x", "1.5", " 1", "99999999999"}) CHECK(!text::to_number<int>(word));
    for (const char* word : {"", "1,5", "nan", "inf", "-INF", "1e999", "1.5 "}) CHECK(!text::to_number<double>(word));
}

TEST_CASE("numbers ignore a decimal-comma locale") {
    struct decimal_comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new decimal_comma));
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // The C library's locale too, where this one is installed.
    const auto value = text::to_number<double>("2.75");
    std::locale::global(before);
    CHECK(value == 2.75);
}

TEST_CASE("quoted input is short and printable") {
    CHECK(text::quote("a\x1B\xFF") == "'a\\x1B\\xFF'");
    CHECK(text::quote(std::string(1000, 'x')) == text::join("'", std::string(40, 'x'), "...'"));
}

TEST_CASE("a file is read whole, or the error names it") {
    const auto bytes = ls::io::read_file(test::fixture("lake.map"));
    REQUIRE(bytes);
    CHECK(bytes->size() == std::filesystem::file_size(test::fixture("lake.map")));
    CHECK(bytes.error().message().empty());

    CHECK(ls::io::read_file("no such file").error().message().starts_with("no such file: cannot read it"));
    CHECK(ls::io::read_file(test::fixture("")).error().cause == "cannot read it: it is a folder");
}
