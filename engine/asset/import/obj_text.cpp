// Rewrites an OBJ as plain geometry and names for Assimp, which silently drops indented lines,
// numbers such as ".3", vertices with a comment or an alpha, missing libraries and most texture
// options.
#include "asset/import/obj_text.hpp"

#include "asset/import/mtl_material.hpp"
#include "core/text.hpp"

#include <fmt/ranges.h>

namespace lintel {
namespace {

class ObjTidier {
public:
    explicit ObjTidier(ModelImport& job) : job_(job) {}

    ObjText run(std::string_view text) && {
        for_each_statement(text, [&](const ObjStatement& statement) {
            has_colors_ = has_colors_ || (statement.keyword == "v" && statement.words.size() >= 6);
        });
        for_each_statement(text, [&](const ObjStatement& statement) { add(statement); });
        for (const auto& [name, line] : first_uses_) {
            if (!made_.materials.contains(name) && has_libraries_ && !has_lost_library_) {
                job_.report.warn(line, "no library has the material {}, so it is grey",
                                 quote(name));
            }
        }
        made_.files[job_.path.filename().string()] = std::move(tidy_);
        return std::move(made_);
    }

private:
    void add(const ObjStatement& statement) {
        const std::string& keyword = statement.keyword;
        if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            add_vertex(statement);
        } else if (keyword == "f") {
            made_.has_faces = true;
            fmt::format_to(std::back_inserter(tidy_), "f {}\n", fmt::join(statement.words, " "));
        } else if (keyword == "l" || keyword == "p") {
            job_.leave_out("points and lines");
        } else if (keyword == "curv" || keyword == "surf") {
            job_.leave_out("free-form curves and surfaces");
        } else if (keyword == "mtllib") {
            add_libraries(statement);
        } else if (keyword == "usemtl" || keyword == "g" || keyword == "o") {
            tidy_ += fmt::format("{} {}\n", keyword, statement.rest);
            if (keyword == "usemtl" && !statement.rest.empty()) {
                first_uses_.emplace(statement.rest, statement.line);
            }
        }
    }

    void add_vertex(const ObjStatement& statement) {
        const std::size_t given = statement.words.size();
        const bool is_uv = statement.keyword == "vt";
        if (given < (is_uv ? 1 : 3)) {
            throw ImportError(fmt::format("{} has too few numbers", quote(statement.keyword)),
                              statement.line);
        }
        std::size_t count = is_uv ? 2 : 3;
        if (statement.keyword == "v") {
            count = has_colors_ ? 6 : std::min<std::size_t>(given, 4);
        }
        tidy_ += statement.keyword;
        for (std::size_t i = 0; i < count; ++i) {
            const bool is_given = i < given && (i < 3 || !has_colors_ || given >= 6);
            const std::string_view missing = is_uv ? "0" : "1";
            const std::string_view word = is_given ? statement.words[i] : missing;
            if (std::string_view("0123456789+-.nNiI").find(word.front()) ==
                std::string_view::npos) {
                throw ImportError(fmt::format("{} is not a number", quote(word)), statement.line);
            }
            tidy_ += word.starts_with('.') ? " 0" : " ";
            tidy_ += word;
        }
        tidy_ += '\n';
    }

    /// An mtllib may name several files, or one with spaces. The fallback is the .mtl file with the
    /// OBJ's own name.
    void add_libraries(const ObjStatement& statement) {
        has_libraries_ = true;
        std::vector<std::string> names{file_named_by(statement)};
        if (!job_.locate(names[0])) {
            const std::string namesake = job_.path.stem().string() + ".mtl";
            if (std::ranges::any_of(statement.words, [&](std::string_view word) {
                    return job_.locate(std::string(word)).has_value();
                })) {
                names = {statement.words.begin(), statement.words.end()};
            } else if (job_.locate(namesake)) {
                names = {namesake};
            }
        }
        for (const std::string& name : names) {
            const std::filesystem::path file = job_.note_file(name);
            if (!libraries_.insert(file).second) {
                continue;
            }
            if (const std::optional<std::string> bytes = read_model_file(file)) {
                add_library(*bytes, file);
            } else {
                has_lost_library_ = true;
                job_.report.warn(statement.line,
                                 "cannot use the material library {}: there is no such file",
                                 quote(name));
            }
        }
    }

    void add_library(std::string_view bytes, const std::filesystem::path& file) {
        if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
            has_lost_library_ = true;
            return job_.report.about(file).warn(0, "it is UTF-16; save it as UTF-8");
        }
        const std::filesystem::path folder =
            file.parent_path().lexically_relative(job_.path.parent_path());
        std::string names = "# Only the names.\n";
        std::vector<std::string>* material = nullptr;
        for_each_statement(model_text_of(bytes), [&](const ObjStatement& statement) {
            if (statement.keyword == "newmtl") {
                material = &made_.materials[std::string(statement.rest.empty() ? "DefaultMaterial"
                                                                               : statement.rest)];
                names += fmt::format("newmtl {}\n", statement.rest);
            } else if (material != nullptr) {
                material->push_back(
                    fmt::format("{} {}", statement.keyword, with_file_found(statement, folder)));
            }
        });
        const std::string stand_in = fmt::format("library-{}.mtl", libraries_.size());
        made_.files[stand_in] = std::move(names);
        tidy_ += fmt::format("mtllib {}\n", stand_in);
    }

    /// The rest of a library's statement. A texture that is not beside the OBJ may be in the
    /// library's own `folder`.
    std::string with_file_found(const ObjStatement& statement,
                                const std::filesystem::path& folder) {
        std::string rest(statement.rest);
        const std::string name = names_a_texture(statement) ? file_named_by(statement) : "";
        if (name.empty()) {
            return rest;
        }
        const std::string nearer = (folder / name).generic_string();
        if (job_.locate(name)) {
            job_.note_file(name);
        } else if (job_.locate(nearer)) {
            job_.note_file(nearer);
            rest.replace(rest.rfind(name), name.size(), nearer);
        }
        return rest;
    }

    ModelImport& job_;
    ObjText made_;
    std::string tidy_ = "# Assimp refuses a file of very few bytes.\n";
    std::map<std::string, int> first_uses_; ///< The line for each material.
    std::set<std::filesystem::path> libraries_;
    bool has_colors_ = false;
    bool has_libraries_ = false;
    bool has_lost_library_ = false;
};

} // namespace

ObjText read_obj_text(std::string_view bytes, ModelImport& job) {
    return ObjTidier(job).run(model_text_of(bytes));
}

ModelMaterial material_of_mtl(const ObjText& text, const std::string& name, ModelImport& job) {
    const auto found = text.materials.find(name);
    ModelMaterial material = read_mtl_material(
        found != text.materials.end() ? found->second : std::span<const std::string>{}, job);
    material.name = name;
    return material;
}

} // namespace lintel
