// Decodes JPEG with libjpeg, and applies the Exif orientation with libexif.
#include "asset/jpeg.hpp"

#include <csetjmp>
#include <cstdio>
#include <memory>

#include <jpeglib.h>

#include <jerror.h>
#include <libexif/exif-data.h>

namespace lintel {
namespace {

/// Each scan passes over the whole picture, and encoders write about ten.
constexpr int max_jpeg_scans = 500;

/// libjpeg reports errors by longjmp, so nothing that needs a destructor may be on the stack under
/// run().
class JpegDecoder {
public:
    JpegDecoder() = default;
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&info_); }

    Image image;
    std::string cause;

    bool run(std::string_view bytes) {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
        if (setjmp(way_out_) != 0) {
            return false;
        }
        jpeg_create_decompress(&info_);
        info_.progress = &progress_;
        jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned>(bytes.size()));
        jpeg_save_markers(&info_, JPEG_APP0 + 1, 0xffff);
        jpeg_read_header(&info_, TRUE);
        if (!is_within_limit(static_cast<int>(info_.image_width),
                             static_cast<int>(info_.image_height), cause)) {
            return false;
        }
        read_rows();
        return true;
    }

    /// The Exif orientation, from 1 to 8.
    [[nodiscard]] unsigned orientation() const {
        for (jpeg_saved_marker_ptr marker = info_.marker_list; marker != nullptr;
             marker = marker->next) {
            const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
                exif_data_new_from_data(marker->data, marker->data_length), exif_data_unref);
            const ExifEntry* const entry =
                exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION)
                     : nullptr;
            if (entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
                return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
            }
        }
        return 1;
    }

private:
    static JpegDecoder& owner_of(j_common_ptr info) {
        return *static_cast<JpegDecoder*>(info->client_data);
    }

    [[noreturn]] void give_up(const char* why) {
        cause = "it is not a readable JPEG: ";
        cause += why;
        std::longjmp(way_out_, 1);
    }

    static void on_error(j_common_ptr info) {
        std::array<char, JMSG_LENGTH_MAX> text{};
        info->err->format_message(info, text.data());
        owner_of(info).give_up(text.data());
    }

    /// Stray bytes and a missing end marker do no harm. A file that ends amid its pixels does.
    static void on_message(j_common_ptr info, int /*level*/) {
        JpegDecoder& owner = owner_of(info);
        owner.has_ended_ = owner.has_ended_ || info->err->msg_code == JWRN_JPEG_EOF;
        if (owner.has_ended_ && info->err->msg_code == JWRN_HIT_MARKER) {
            owner.give_up("the file is cut short");
        }
    }

    static void on_progress(j_common_ptr info) {
        if (owner_of(info).info_.input_scan_number > max_jpeg_scans) {
            owner_of(info).give_up("it has too many scans");
        }
    }

    void read_rows() {
        const bool is_ink = info_.num_components == 4;
        info_.out_color_space = is_ink ? JCS_CMYK : JCS_RGB;
        jpeg_start_decompress(&info_);
        image = Image(static_cast<int>(info_.output_width), static_cast<int>(info_.output_height));
        row_.resize(slot(image.width) * slot(info_.output_components));

        // Adobe's programs store CMYK inverted (255 is no ink); the others do not.
        const unsigned inversion = is_ink && info_.saw_Adobe_marker == FALSE ? 0xffU : 0;
        for (int y = 0; y < image.height; ++y) {
            JSAMPROW samples = row_.data();
            jpeg_read_scanlines(&info_, &samples, 1);
            for (int x = 0; x < image.width; ++x, samples += info_.output_components) {
                const unsigned light = is_ink ? samples[3] ^ inversion : 255;
                const auto channel = [&](int i) {
                    return ((samples[i] ^ inversion) * light + 127) / 255;
                };
                image.at(x, y) = opaque | rgb(channel(0), channel(1), channel(2));
            }
        }
    }

    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf way_out_{};
    std::vector<JSAMPLE> row_;
    bool has_ended_ = false;
};

Image upright(const Image& stored, unsigned orientation) {
    const bool swaps_axes = orientation >= 5;
    const bool flips_columns = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool flips_rows =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image image(swaps_axes ? stored.height : stored.width,
                swaps_axes ? stored.width : stored.height);
    for (int y = 0; y < stored.height; ++y) {
        for (int x = 0; x < stored.width; ++x) {
            (swaps_axes ? image.at(y, x) : image.at(x, y)) = stored.at(
                flips_columns ? stored.width - 1 - x : x, flips_rows ? stored.height - 1 - y : y);
        }
    }
    return image;
}

} // namespace

std::optional<Image> decode_jpeg(std::string_view bytes, std::string& cause, Exif exif) {
    JpegDecoder decoder;
    if (!decoder.run(bytes)) {
        cause = decoder.cause;
        return std::nullopt;
    }
    const unsigned orientation = exif == Exif::apply ? decoder.orientation() : 1;
    return orientation >= 2 && orientation <= 8 ? upright(decoder.image, orientation)
                                                : std::move(decoder.image);
}

} // namespace lintel
