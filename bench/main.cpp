// Runs every table's rows through Google Benchmark, and prints them with their summaries and targets.
#include "figures.hpp"
#include "ranking.hpp"
#include "table.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

namespace bench {
namespace {

std::vector<table>& tables() {
    static std::vector<table> all;
    return all;
}

std::string sum_up(summary kind, std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (kind == summary::none || values.empty()) return "";
    if (kind == summary::largest) return "max " + figure(*std::max_element(values.begin(), values.end()));
    if (kind == summary::smallest) return "min " + figure(*std::min_element(values.begin(), values.end()));
    if (kind == summary::mean) return "mean " + figure(arithmetic_mean(values));
    return figure(geometric_mean(values));
}

/// A Markdown row for a column that is not ranked; nothing for one of raw times.
std::string summary_row(const table& owner, const column& summed, std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (summed.over_peer || summed.total == summary::none || values.empty()) return "";
    const double mean = summed.total == summary::mean ? arithmetic_mean(values) : geometric_mean(values);
    return "| `" + owner.name + "` | " + summed.name + " | " + figure(mean) + " | " + range_of(values) + " |\n";
}

class table_reporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const std::string& name = run.run_name.function_name;
            const std::size_t slash = name.find('/');
            if (current_ == nullptr || current_->name != name.substr(0, slash)) open(name.substr(0, slash));
            seconds_ += run.real_accumulated_time;
            print(name.substr(slash + 1), [&](std::size_t i) {
                values_[i].push_back(run.counters.at(current_->columns[i].name).value);
                if (current_->columns[i].over_peer && !std::isnan(values_[i].back()))
                    ratios_.push_back(
                        {current_->name, current_->columns[i].name, name.substr(slash + 1), values_[i].back()});
                return figure(values_[i].back());
            });
        }
    }

    void Finalize() override {
        if (current_ == nullptr) return;
        print("geometric mean", [&](std::size_t i) { return sum_up(current_->columns[i].total, values_[i]); });
        print("target", [&](std::size_t i) { return current_->columns[i].target; });
        std::printf("\nmeasured in %.0f s\n", std::exchange(seconds_, 0));
        for (std::size_t i = 0; i < values_.size(); ++i)
            summaries_ += summary_row(*current_, current_->columns[i], values_[i]);
    }

    const std::vector<ratio>& ratios() const { return ratios_; }
    const std::string& summaries() const { return summaries_; }

private:
    void open(const std::string& name) {
        Finalize();
        current_ = &*std::find_if(tables().begin(), tables().end(), [&](const table& t) { return t.name == name; });
        values_.assign(current_->columns.size(), {});
        std::printf("\n%s: %s\n\n", name.c_str(), current_->title.c_str());
        print("", [&](std::size_t i) { return current_->columns[i].name; });
    }

    template <class Text>
    void print(const std::string& label, Text text) const {
        std::printf("| %-28s |", label.c_str());
        for (std::size_t i = 0; i < current_->columns.size(); ++i) {
            const auto width = static_cast<int>(std::max<std::size_t>(9, std::strlen(current_->columns[i].name)));
            std::printf(" %*s |", width, std::string{text(i)}.c_str());
        }
        std::printf("\n");
        std::fflush(stdout);
    }

    std::vector<ratio> ratios_;
    std::string summaries_;
    double seconds_ = 0;
    const table* current_ = nullptr;
    std::vector<std::vector<double>> values_;
};

void register_row(const table& owner, const std::string& row) {
    const auto run = [&owner, row](benchmark::State& state) {
        std::vector<double> values;
        while (state.KeepRunning()) values = owner.measure(row);
        for (std::size_t i = 0; i < values.size(); ++i) state.counters[owner.columns[i].name] = values[i];
    };
    benchmark::RegisterBenchmark((owner.name + "/" + row).c_str(), run)->Iterations(1);
}

}  // namespace

bool add(table definition) {
    tables().push_back(std::move(definition));
    return true;
}

void require(bool right, const char* what) {
    if (right) return;
    std::fprintf(stderr, "wrong answer: %s\n", what);
    std::exit(1);
}

}  // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    const char* const chart = argc == 3 && std::strcmp(argv[1], "--chart") == 0 ? argv[2] : nullptr;
    if (chart == nullptr && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    for (const bench::table& each : bench::tables()) {
        for (const std::string& row : each.rows()) bench::register_row(each, row);
    }
    bench::table_reporter reporter;
    if (benchmark::RunSpecifiedBenchmarks(&reporter) == 0) return 2;
    if (!reporter.ratios().empty()) bench::print_worst(reporter.ratios());
    if (!reporter.summaries().empty())
        std::printf("\n| Table | Column | Mean | Range |\n| --- | --- | --- | --- |\n%s", reporter.summaries().c_str());
    if (!reporter.ratios().empty()) bench::print_ranking(reporter.ratios());
    if (chart == nullptr || std::ofstream{chart} << bench::chart_of(reporter.ratios()) << std::flush) return 0;
    std::fprintf(stderr, "cannot write %s\n", chart);
    return 1;
}
