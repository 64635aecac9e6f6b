// JPEG and WebP files of each kind, written here.
#include "asset/showroom.hpp"

#include <cstdio>

#include <jpeglib.h>
#include <webp/encode.h>

namespace lintel::test {
namespace {

/// As CMYK or YCCK, it is stored as Adobe's programs do, with no black.
std::string jpeg_of(const Image& image, J_COLOR_SPACE space = JCS_YCbCr, bool progressive = false) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    std::vector<unsigned char> bytes(mebibyte);
    unsigned char* start = bytes.data();
    unsigned long size = bytes.size();
    jpeg_mem_dest(&info, &start, &size);
    const bool is_ink = space == JCS_CMYK || space == JCS_YCCK;
    info.image_width = static_cast<JDIMENSION>(image.width);
    info.image_height = static_cast<JDIMENSION>(image.height);
    info.input_components = is_ink ? 4 : 3;
    info.in_color_space = is_ink ? JCS_CMYK : JCS_RGB;
    jpeg_set_defaults(&info);
    jpeg_set_colorspace(&info, space);
    jpeg_set_quality(&info, 100, TRUE);
    if (progressive) {
        jpeg_simple_progression(&info);
    }
    jpeg_start_compress(&info, TRUE);
    for (int y = 0; y < image.height; ++y) {
        std::vector<JSAMPLE> row;
        for (int x = 0; x < image.width; ++x) {
            const Pixel pixel = image.at(x, y);
            for (const unsigned sample : {red_of(pixel), green_of(pixel), blue_of(pixel), 255U}) {
                row.push_back(static_cast<JSAMPLE>(sample));
            }
            row.resize(slot(x + 1) * slot(info.input_components));
        }
        JSAMPROW samples = row.data();
        jpeg_write_scanlines(&info, &samples, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return {reinterpret_cast<const char*>(start), size};
}

std::string with_orientation(std::string jpeg, char orientation, bool is_big_endian) {
    using namespace std::string_literals;
    const std::string tiff =
        is_big_endian ? "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0\0\0\0\0"s
                      : "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + "\0\0\0\0\0\0\0"s;
    return jpeg.insert(2, "\xff\xe1\0\x22"s + "Exif\0\0"s + tiff);
}

/// The first letters of the colours at its corners, by rows; or why it cannot be read.
std::string corners_in(std::string_view bytes) {
    std::string letters;
    const std::optional<Image> image = decode_image(bytes, letters);
    for (int i = 0; i < 4 && image; ++i) {
        const Pixel pixel = image->at(i % 2 * (image->width - 1), i / 2 * (image->height - 1));
        const auto found =
            std::ranges::find_if(upright_quarters,
                                 [&](Pixel own) { return is_near(own, pixel & ~opaque, 6); }) -
            upright_quarters.begin();
        letters += "rgbw?"[found];
    }
    return letters;
}

TEST_CASE("a JPEG is turned upright from each of Exif's eight orientations") {
    const std::string wide = jpeg_of(patchwork(4, {pure_red, pure_red, pure_green, pure_green,
                                                   pure_blue, pure_blue, pure_white, pure_white}));
    constexpr std::array seen{"rgbw", "rgbw", "grwb", "wbgr", "bwrg",
                              "rbgw", "brwg", "wgbr", "gwrb", "rgbw"};
    for (int orientation = 0; orientation < count_of(seen); ++orientation) {
        for (const bool is_big_endian : {false, true}) {
            const std::string jpeg =
                with_orientation(wide, static_cast<char>(orientation), is_big_endian);
            CHECK(corners_in(jpeg) == seen[slot(orientation)]);
            std::string cause;
            CHECK(need(decode_image(jpeg, cause)).width ==
                  (orientation >= 5 && orientation <= 8 ? 16 : 32));
        }
    }
}

TEST_CASE("a JPEG may be progressive, CMYK, padded or without its end marker, but not cut short") {
    for (const J_COLOR_SPACE space : {JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK}) {
        CAPTURE(space);
        CHECK(corners_in(jpeg_of(quarters(), space)) == "rgbw");
        CHECK(corners_in(jpeg_of(quarters(), space, true)) == "rgbw");
    }
    CHECK(corners_in(jpeg_of(quarters(), JCS_GRAYSCALE)) == "???w");
    const std::string whole = jpeg_of(quarters());
    const std::string unended = whole.substr(0, whole.size() - 2);
    CHECK(corners_in(unended) == "rgbw");
    CHECK(corners_in(unended + std::string(40, '\0') + "\xff\xd9 and more") == "rgbw");
    CHECK(corners_in(whole.substr(0, whole.size() - 40)).ends_with("the file is cut short"));
    CHECK(corners_in(whole.substr(0, 60)).starts_with("it is not a readable JPEG"));
    CHECK(corners_in(jpeg_of(Image(max_image_side + 1, 1))).ends_with("the limit is 8192 a side"));
}

TEST_CASE("a model's texture may be a WebP, or a JPEG whose Exif is not heeded") {
    const Image image = quarters();
    std::uint8_t* bytes = nullptr;
    const std::size_t size =
        WebPEncodeLosslessBGRA(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                               image.width, image.height, 4 * image.width, &bytes);
    const std::string webp(reinterpret_cast<const char*>(bytes), size);
    WebPFree(bytes);

    Showroom room;
    Gltf gltf;
    gltf.images = {
        fmt::format(R"({{"bufferView": {}, "mimeType": "image/webp"}})", gltf.view(webp))};
    gltf.textures = {R"({"extensions": {"EXT_texture_webp": {"source": 0}}})"};
    gltf.more = R"(, "extensionsRequired": ["EXT_texture_webp"])";
    gltf.samplers = {"{}"};
    gltf.paint(R"({"index": 0})");
    room.show(gltf);
    CHECK(room.corners() == upright_quarters);

    gltf.paint(gltf.texture_at("data:image/jpeg;base64," +
                               base64_of(with_orientation(jpeg_of(image, JCS_RGB), 6, true))));
    room.show(gltf);
    CHECK(is_near(room.at(0.25, 0.25), pure_red, 6));
}

TEST_CASE("a small pane makes an image translucent, and a soft edge does not") {
    Image image(32, 32, ~Pixel{0});
    for (int y = 0; y < image.height; ++y) {
        image.at(0, y) = 0x00ffffff;
        image.at(1, y) = 0x55ffffff;
        image.at(2, y) = 0xaaffffff;
    }
    Materials materials;
    CHECK(materials[need(materials.add("leaf", image, 1))].coverage == Coverage::cut_out);
    for (int i = 0; i < 64; ++i) {
        image.at(16 + i % 8, 16 + i / 8) = 0x60ffffff;
    }
    const Material& window = materials[need(materials.add("window", image, 1))];
    CHECK((window.coverage == Coverage::translucent && window.casts_shadows()));
}

} // namespace
} // namespace lintel::test
