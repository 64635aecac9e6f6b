// Editing the model of one thing: the selection within it, and the mesh edits that change it.
#pragma once

#include "scene/gizmo_target.hpp"
#include "scene/mesh_view.hpp"
#include "tools/context.hpp"
#include "views/preview.hpp"

namespace lintel::edit {

/// The mesh comes from the analysis, which trails the document for a moment after each action.
class ModelEditor final : public GizmoTarget {
public:
    /// The document must have adopted the model's edits. `catch_up` brings the analysis up to date,
    /// and then calls update().
    ModelEditor(EditorContext& context, Preview& preview, ObjectRef thing,
                std::function<void()> catch_up);
    ~ModelEditor();

    /// Follows the analysis. False if there is no longer a model to edit.
    bool update();

    [[nodiscard]] ObjectRef thing() const { return thing_; }
    [[nodiscard]] const std::string& file() const { return origin_->edits_file; }
    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
    [[nodiscard]] const MeshChoice& choice() const { return choice_; }
    [[nodiscard]] const std::string& choice_in_words() const { return words_; }
    [[nodiscard]] std::span<const std::string> mesh_names() const { return mesh_names_; }
    [[nodiscard]] std::span<const std::string> material_names() const { return material_names_; }

    /// The bounding sphere of the selection or, if there is none, of the whole model.
    [[nodiscard]] Ball ball() const;

    /// The size of the whole model.
    [[nodiscard]] double size() const { return mesh_->size * length(to_sector_.x); }

    // `to_eye` takes the thing's sector to eye space.
    void point(const Transform& to_eye, std::optional<Vec2> pixel);
    void choose_in(const Transform& to_eye, const Box& box, bool adds);
    void draw(const Canvas& canvas, const Transform& to_eye);

    /// Selects the hovered item.
    void click(bool adds);
    void choose(MeshChoice choice);
    void choose_all();
    void choose_mesh(const std::string& name, bool adds);
    void choose_material(const std::string& name);
    void set_granularity(Granularity granularity) {
        choose(choice_.converted(*mesh_, granularity));
    }

    void attempt(const Adjustment& adjustment) override;
    void finish() override;
    void cancel() override;

    // Each makes one undoable action, or tells the user why it cannot.
    void add_vertex();
    void add_triangle();
    void remove();
    void flip();
    void assign(const std::string& material);
    void rename_material(const std::string& name, const std::string& wanted);
    void split(const std::string& name);
    void merge();

private:
    [[nodiscard]] bool is_current() const;
    void show();
    MeshView& view(const Transform& to_eye);

    /// `make` is called once the mesh is up to date, and may refuse.
    bool act(FunctionRef<std::vector<MeshAction>()> make);

    /// A copy of `action` for each target of the selection.
    [[nodiscard]] std::vector<MeshAction> for_choice(MeshAction action, bool stretches) const;

    EditorContext& context_;
    Preview& preview_;
    ObjectRef thing_;
    std::function<void()> catch_up_;
    AnalysisPtr analysis_;
    std::shared_ptr<const ModelOrigin> origin_;
    const Mesh* mesh_ = nullptr; ///< The origin's.
    std::vector<std::string> mesh_names_;
    std::vector<std::string> material_names_;
    Affine to_sector_;
    Vec3 eye_; ///< In the mesh's coordinates, as all below is.

    MeshChoice choice_;
    std::string words_;
    std::vector<bool> marks_;
    Bounds bounds_;
    std::optional<std::uint32_t> hovered_;

    Adjustment attempt_; ///< Previewed until the rebuilt mesh includes it.
    bool is_attempting_ = false;
    MeshView view_;
    std::optional<std::pair<int, Transform>> viewed_; ///< The frame that `view_` was projected for.
};

} // namespace lintel::edit
