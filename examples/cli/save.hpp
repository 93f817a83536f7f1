// Writes a file whole or not at all.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace cli {

/// Writes a new file beside `name` and renames it, so a failure leaves an existing file intact. Returns what went
/// wrong, or nothing.
inline std::string save(const std::string& name, const void* data, std::size_t size) {
    namespace fs = std::filesystem;
    std::error_code code;
    const fs::file_status old = fs::status(name, code);
    if (fs::exists(old) && !fs::is_regular_file(old)) return name + ": cannot write it: it is not a regular file";
    const fs::path target = fs::exists(old) ? fs::canonical(name, code) : fs::path{name};
    if (fs::exists(old) && code) return name + ": cannot write it: " + code.message();

    // Nothing is allocated while the draft exists, so running out of memory cannot leave it behind.
    std::string draft;
    fs::path draft_path;
    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr && (attempt == 0 || errno == EEXIST); ++attempt) {
        draft = target.string() + ".part" + std::to_string(attempt);
        draft_path = draft;
        file = std::fopen(draft.c_str(), "wbx");
    }
    bool written = file != nullptr && std::fwrite(data, 1, size, file) == size && std::fflush(file) == 0;
#ifndef _WIN32
    written = written && fsync(fileno(file)) == 0;
#endif
    if (file != nullptr) written = std::fclose(file) == 0 && written;
    code = written ? std::error_code{} : std::error_code{errno, std::generic_category()};
    if (written && fs::exists(old)) fs::permissions(draft_path, old.permissions(), code);
    if (written) fs::rename(draft_path, target, code);
    if (written && !code) return "";
    if (file != nullptr) std::remove(draft.c_str());
    return name + ": cannot write it: " + code.message();
}

/// Saves a picture, unless that would replace the map that it shows.
inline std::string save_picture(const std::string& name, const std::string& picture, const std::string& map_file) {
    std::error_code ignored;
    if (std::filesystem::equivalent(map_file, name, ignored))
        return "--svg: that is the map itself, which would be lost";
    return save(name, picture.data(), picture.size());
}

}  // namespace cli
