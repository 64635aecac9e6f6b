// Reads an MTL's colours, and its textures with their options.
#include "asset/import/mtl_material.hpp"

#include "core/text.hpp"

namespace lintel {
namespace {

/// What follows a keyword such as map_Kd.
class TextureStatement {
public:
    explicit TextureStatement(const ObjStatement& statement) {
        constexpr std::array<std::string_view, 9> with_one_word{
            "-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-imfchan", "-texres", "-type"};
        constexpr std::array<std::string_view, 4> with_numbers{"-mm", "-o", "-s", "-t"};
        const std::vector<std::string_view>& words = statement.words;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::string option = lowercase(words[i]);
            if (std::ranges::count(with_one_word, option) > 0 && i + 1 < words.size()) {
                options_[option] = {words[++i]};
            } else if (std::ranges::count(with_numbers, option) > 0) {
                std::vector<std::string_view>& values = options_[option];
                while (values.size() < 3 && i + 1 < words.size() && number_in(words[i + 1])) {
                    values.push_back(words[++i]);
                }
            } else {
                // A file's name may have spaces.
                file_ = {(file_.empty() ? words[i] : file_).begin(), words[i].end()};
            }
        }
        // It may also have a '#', which only looks like a comment.
        if (!words.empty() && file_.find('.') == std::string_view::npos) {
            file_ = {(file_.empty() ? words.back() : file_).begin(), statement.rest.end()};
        }
        file_ = words.empty() ? statement.rest : file_;
        if (file_.size() > 2 && file_.starts_with('"') && file_.ends_with('"')) {
            file_ = file_.substr(1, file_.size() - 2);
        }
    }

    [[nodiscard]] std::string file() const { return std::string(file_); }

    [[nodiscard]] double number(const std::string& option, std::size_t i, double otherwise) const {
        return number_in(word(option, i)).value_or(otherwise);
    }

    ModelTexture read(ModelImport& job) const {
        if (number("-mm", 0, 0) != 0 || number("-mm", 1, 1) != 1) {
            job.leave_out("the texture option -mm");
        }
        if (number("-t", 0, 0) != 0 || number("-t", 1, 0) != 0) {
            job.leave_out("the texture option -t");
        }
        const Wrap wrap = lowercase(word("-clamp", 0)) == "on" ? Wrap::clamp : Wrap::repeat;
        const Vec2 scale{number("-s", 0, 1), number("-s", 1, 1)};

        // An OBJ's v runs upward.
        const Vec3 offset{number("-o", 0, 0), 1 - scale.y - number("-o", 1, 0), 0};
        return {file_.empty() ? nullptr : job.texture_in_file(file()),
                wrap,
                wrap,
                0,
                {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, 1}, offset}};
    }

    /// As read(), but if -imfchan names a colour channel, that channel becomes the alpha.
    ModelTexture read_one_channel(ModelImport& job) const {
        ModelTexture texture = read(job);
        const std::string_view channel = word("-imfchan", 0);
        const std::size_t place = std::string_view("bgr").find(channel);
        if (texture.image && channel.size() == 1 && place != std::string_view::npos) {
            Image image = *texture.image;
            for (Pixel& pixel : image.pixels) {
                pixel = (pixel >> (8 * place) & 0xffU) * 0x01010101U;
            }
            texture.image = std::make_shared<Image>(std::move(image));
        }
        return texture;
    }

private:
    [[nodiscard]] std::string_view word(const std::string& option, std::size_t i) const {
        const auto found = options_.find(option);
        return found != options_.end() && i < found->second.size() ? found->second[i] : "";
    }

    std::map<std::string, std::vector<std::string_view>> options_;
    std::string_view file_;
};

/// One material's statements, of which the last of each kind counts.
class MtlMaterial {
public:
    MtlMaterial(std::span<const std::string> lines, ModelImport& job) : job_(job) {
        for (const std::string& line : lines) {
            ObjStatement statement;
            statement.parse(line);
            statements_[statement.keyword] = statement;
        }
    }

    ModelMaterial read() && {
        ModelMaterial material;
        if (const std::optional<TextureStatement> map = take_texture({"map_kd"})) {
            material.base = map->read(job_);
        }
        // A texture replaces the colour.
        material.color = material.base.image ? material.color : color("kd", {0.6F, 0.6F, 0.6F});
        material.alpha = number("d").value_or(1 - number("tr").value_or(0));
        material.roughness = number("pr").value_or(material.roughness);
        if (const std::optional<TextureStatement> map = take_texture({"map_d"})) {
            const ModelTexture opacity = map->read_one_channel(job_);
            if (opacity.image && material.base.image &&
                opacity.transform != material.base.transform) {
                job_.leave_out("map_d's own -o and -s");
            }
            apply_opacity_map(material, opacity);
        }
        read_normals(material);
        material.emissive = color("ke", {});
        if (const std::optional<TextureStatement> map = take_texture({"map_ke", "map_emissive"})) {
            material[TextureSlot::emissive] = map->read(job_);
            material.emissive = material[TextureSlot::emissive].image ? Vec3{1, 1, 1} : Vec3{};
        }
        for (const auto& [keyword, statement] : statements_) {
            if (names_a_texture(statement)) {
                job_.leave_out(keyword, Severity::note);
            }
        }
        return material;
    }

private:
    void read_normals(ModelMaterial& material) {
        ModelTexture& normals = material[TextureSlot::normal];
        if (const std::optional<TextureStatement> map = take_texture({"norm", "map_kn"})) {
            normals = map->read(job_);
            material.relief = map->number("-bm", 0, 1);
        }
        if (const std::optional<TextureStatement> map = take_texture({"map_bump", "bump"});
            map && !normals.image) {
            normals = map->read(job_);
            normals.image = normal_map_of_bumps(normals.image);
            material.relief = map->number("-bm", 0, 1);
        }
    }

    /// Removes and returns a texture statement. The keywords are synonyms.
    std::optional<TextureStatement> take_texture(std::initializer_list<const char*> keywords) {
        std::optional<TextureStatement> texture;
        for (const char* const keyword : keywords) {
            if (const auto entry = statements_.extract(keyword); entry && !texture) {
                texture.emplace(entry.mapped());
            }
        }
        return texture;
    }

    /// The last of its words, since options come first.
    [[nodiscard]] std::optional<double> number(const std::string& keyword) const {
        const auto found = statements_.find(keyword);
        return found == statements_.end() || found->second.words.empty()
                   ? std::nullopt
                   : number_in(found->second.words.back());
    }

    /// One number is a grey.
    Vec3 color(const std::string& keyword, Vec3 otherwise) {
        const auto found = statements_.find(keyword);
        if (found == statements_.end() || found->second.words.empty()) {
            return linear_color_of(otherwise);
        }
        const std::vector<std::string_view>& words = found->second.words;
        const std::optional<double> red = number_in(words[0]);
        if (!red) {
            job_.leave_out(fmt::format("the colour {}", quote(found->second.rest)));
            return linear_color_of(otherwise);
        }
        const auto channel = [&](std::size_t i) {
            return number_in(i < words.size() ? words[i] : "").value_or(*red);
        };
        return linear_color_of({*red, channel(1), channel(2)});
    }

    ModelImport& job_;
    std::map<std::string, ObjStatement> statements_;
};

} // namespace

bool names_a_texture(const ObjStatement& statement) {
    constexpr std::array<std::string_view, 5> others{"bump", "norm", "disp", "decal", "refl"};
    return statement.keyword.starts_with("map_") ||
           std::ranges::count(others, statement.keyword) > 0;
}

std::string file_named_by(const ObjStatement& statement) {
    return TextureStatement(statement).file();
}

ModelMaterial read_mtl_material(std::span<const std::string> lines, ModelImport& job) {
    return MtlMaterial(lines, job).read();
}

} // namespace lintel
