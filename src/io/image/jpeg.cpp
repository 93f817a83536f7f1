// Decodes JPEG with libjpeg, as nav2 does. Other decoders round differently, which moves cells across a threshold.
#include "canvas.hpp"

#include <csetjmp>
#include <cstdio>
#include <memory>

#include <jpeglib.h>
// This header needs the one above.
#include <jerror.h>

namespace lodestar::io::detail {
namespace {

/// libjpeg reports a failure by a call that must not return, so each use of it goes through `attempt`.
struct jpeg_failures : jpeg_error_mgr {
    std::jmp_buf escape;
    char message[JMSG_LENGTH_MAX];

    template <class Job>
    void attempt(const Job& job) {
        if (setjmp(escape) != 0) refuse(0, "cannot decode the JPEG: ", message);
        job();
    }

    [[noreturn]] static void give_up(j_common_ptr jpeg) {
        auto* const self = static_cast<jpeg_failures*>(jpeg->err);
        self->format_message(jpeg, self->message);
        std::longjmp(self->escape, 1);
    }
};

}  // namespace

canvas decode_jpeg(std::string_view bytes) {
    jpeg_failures failures{};
    jpeg_decompress_struct jpeg{};
    jpeg.err = jpeg_std_error(&failures);
    failures.error_exit = &jpeg_failures::give_up;
    // Any other warning means that the data is corrupt or cut short, and that pixels would be made up.
    failures.emit_message = [](j_common_ptr common, int level) {
        const int code = common->err->msg_code;
        if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR) jpeg_failures::give_up(common);
    };
    const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner{&jpeg,
                                                                                            &jpeg_destroy_decompress};
    failures.attempt([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(bytes.size()));
        jpeg_read_header(&jpeg, TRUE);
    });
    canvas out{jpeg.image_width, jpeg.image_height};
    // Each block of 64 pixels takes at least a bit, and a progressive image is given all its memory at once.
    if (bytes.size() < out.width * out.height / 512) refuse(0, "the JPEG is truncated");
    jpeg.out_color_space = jpeg.num_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    std::vector<JSAMPLE> samples(out.width * 3);
    failures.attempt([&] {
        jpeg_start_decompress(&jpeg);
        JSAMPROW row = samples.data();
        for (std::size_t y = 0; y < out.height && jpeg_read_scanlines(&jpeg, &row, 1) == 1; ++y)
            out.put(y, row, static_cast<std::size_t>(jpeg.output_components));
        jpeg_finish_decompress(&jpeg);
    });
    return out;
}

}  // namespace lodestar::io::detail
