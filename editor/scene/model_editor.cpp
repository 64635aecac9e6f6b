// Selects and edits parts of a model. A drag previews a quick copy of the model; the real one is
// rebuilt from its mesh edits in the background.
#include "scene/model_editor.hpp"

#include "asset/builtin.hpp"
#include "core/text.hpp"
#include "document/edits/basics.hpp"
#include "document/edits/mesh.hpp"
#include "document/fields/codec.hpp"

#include <algorithm>

namespace lintel::edit {
namespace {

/// If so, the points and faces that both have are the same ones.
bool one_extends_the_other(const ModelOrigin& a, const ModelOrigin& b) {
    const auto [in_a, in_b] = std::ranges::mismatch(a.edits, b.edits);
    return a.imported == b.imported && (in_a == a.edits.end() || in_b == b.edits.end());
}

std::string free_name(std::span<const std::string> taken, const std::string& typed) {
    std::string name = trimmed(typed);
    if (name.empty() || name.starts_with('#') || std::ranges::count(taken, name) > 0) {
        throw Refusal(fmt::format("The name {} is taken or reserved.", quote(name)));
    }
    return name;
}

} // namespace

ModelEditor::ModelEditor(EditorContext& context, Preview& preview, ObjectRef thing,
                         std::function<void()> catch_up)
    : context_(context), preview_(preview), thing_(thing), catch_up_(std::move(catch_up)) {}

ModelEditor::~ModelEditor() {
    preview_.override_model(ObjectId::none, nullptr);
}

bool ModelEditor::is_current() const {
    const auto& held = context_.plan().map().mesh_edits;
    return held.contains(file()) && held.at(file()) == origin_->edits;
}

bool ModelEditor::update() {
    const std::shared_ptr<const ModelOrigin> origin = context_.analysis->origin_of(thing_);
    if (!origin) {
        return false;
    }
    const std::optional<Mesh>& edited = origin->mesh;
    const Mesh* const mesh = edited ? &*edited : nullptr;
    if (mesh == nullptr || (origin_ && origin->edits_file != file())) {
        return false;
    }
    const bool is_new_world = std::exchange(analysis_, context_.analysis) != context_.analysis;
    const Object& object = *analysis_->object_of(thing_);
    to_sector_ = then(analysis_->level().model_of(object).nodes[0].rest, affine_of(object.frame()));
    if (origin != origin_) {
        const bool keeps_choice = origin_ && one_extends_the_other(*origin, *origin_);
        origin_ = origin;
        mesh_ = mesh;
        mesh_names_ = mesh_->meshes_in_use();
        material_names_ = mesh_->materials_in_use();
        view_.take(*mesh_, *analysis_->materials);
        hovered_.reset();
        attempt_ = {};
        choose(keeps_choice ? choice_ : MeshChoice{choice_.granularity});
    }
    const bool is_spent = !is_attempting_ && is_current() && !attempt_.is_nothing();
    attempt_ = is_spent ? Adjustment{} : attempt_;
    if (is_new_world || is_spent) {
        show();
    }
    return true;
}

void ModelEditor::show() {
    const ModelPtr& model = analysis_->level().models[slot(analysis_->object_of(thing_)->model)];
    preview_.override_model(
        analysis_->things[thing_.index],
        std::make_shared<Model>(in_shape_for_edits(
            attempt_.is_nothing()
                ? *model
                : with_points_moved(*model, origin_->points, marks_, attempt_.affine()))));
    viewed_.reset();
}

Ball ModelEditor::ball() const {
    return {to_sector_.point(attempt_.affine().point((bounds_.low + bounds_.high) * 0.5)),
            length(to_sector_.vector(bounds_.high - bounds_.low)) / 2};
}

MeshView& ModelEditor::view(const Transform& to_eye) {
    const std::pair frame(preview_.sight().frame_number(), to_eye);
    if (std::exchange(viewed_, frame) != frame) {
        const Affine whole = then(to_sector_, affine_of(to_eye));
        view_.project(preview_.sight(), whole, marks_, attempt_.affine());
        eye_ = inverse(whole).offset;
    }
    return view_;
}

void ModelEditor::point(const Transform& to_eye, std::optional<Vec2> pixel) {
    hovered_ = pixel ? view(to_eye).item_at(choice_.granularity, *pixel, 12 * context_.camera.pen)
                     : std::nullopt;
}

void ModelEditor::draw(const Canvas& canvas, const Transform& to_eye) {
    view(to_eye).draw(canvas, choice_, hovered_, preview_.buffer != Buffer::wireframe,
                      context_.camera.pen);
}

void ModelEditor::choose(MeshChoice choice) {
    hovered_ = choice.granularity == choice_.granularity ? hovered_ : std::nullopt;
    choice_ = std::move(choice);
    choice_.complete(*mesh_);
    words_ = choice_.describe(*mesh_);
    marks_ = choice_.point_marks(*mesh_);
    bounds_ = {};
    for (std::size_t i = 0; i < marks_.size(); ++i) {
        if (choice_.items.empty() ? !mesh_->points[i].is_gone : marks_[i]) {
            bounds_.add(mesh_->points[i].at);
        }
    }
    viewed_.reset();
}

void ModelEditor::click(bool adds) {
    MeshChoice clicked{choice_.granularity};
    if (hovered_) {
        clicked.items = {*hovered_};
        clicked.complete(*mesh_);
    }
    MeshChoice choice = adds ? choice_ : MeshChoice{choice_.granularity};
    if (hovered_ && choice.items.contains(*hovered_)) {
        std::erase_if(choice.items,
                      [&](std::uint32_t item) { return clicked.items.contains(item); });
    } else {
        choice.items.merge(clicked.items);
    }
    choose(std::move(choice));
}

void ModelEditor::choose_in(const Transform& to_eye, const Box& box, bool adds) {
    MeshChoice choice{choice_.granularity, view(to_eye).items_in(choice_.granularity, box)};
    if (adds) {
        choice.items.merge(choice_.items);
    }
    choose(std::move(choice));
}

void ModelEditor::choose_all() {
    MeshChoice choice{choice_.granularity};
    for (std::uint32_t i = 0;
         i <
         (choice.granularity == Granularity::vertices ? mesh_->points.size() : mesh_->faces.size());
         ++i) {
        choice.items.insert(choice.items.end(), i);
    }
    choose(std::move(choice));
}

void ModelEditor::choose_mesh(const std::string& name, bool adds) {
    MeshChoice choice = adds && choice_.granularity == Granularity::meshes
                            ? choice_
                            : MeshChoice{Granularity::meshes};
    for (FaceIndex i = 0; i < mesh_->faces.size(); ++i) {
        if (mesh_->mesh_names[slot(mesh_->faces[i].mesh)] == name) {
            choice.items.insert(i);
        }
    }
    choose(std::move(choice));
}

void ModelEditor::choose_material(const std::string& name) {
    MeshChoice choice{Granularity::triangles};
    for (FaceIndex i = 0; i < mesh_->faces.size(); ++i) {
        if (mesh_->looks[slot(mesh_->faces[i].look)].name == name) {
            choice.items.insert(i);
        }
    }
    choose(std::move(choice));
}

void ModelEditor::attempt(const Adjustment& adjustment) {
    is_attempting_ = true;
    const Adjustment own = adjustment.placed(inverse(to_sector_));
    if (std::exchange(attempt_, own) != own) {
        show();
    }
}

void ModelEditor::cancel() {
    if (std::exchange(is_attempting_, false)) {
        attempt_ = {};
        show();
    }
}

void ModelEditor::finish() {
    Adjustment change = attempt_;
    const auto short_of_noise = [](Vec3 v) { return Vec3{tidy(v.x), tidy(v.y), tidy(v.z)}; };
    change.about =
        change.kind == Adjustment::Kind::move ? Vec3{} : rounded_for(*mesh_, change.about);
    change.axis = change.kind == Adjustment::Kind::move ? rounded_for(*mesh_, change.axis)
                                                        : short_of_noise(change.axis);
    change.amount = tidy(change.amount);
    if (change.is_nothing() || !act([&] {
            return for_choice(
                {.operation = static_cast<MeshOperation>(change.kind), .adjustment = change}, true);
        })) {
        cancel();
    }
    is_attempting_ = false;
}

bool ModelEditor::act(FunctionRef<std::vector<MeshAction>()> make) {
    if (!is_current()) {
        catch_up_();
    }
    try {
        const std::vector<MeshAction> actions = make();
        std::string name = actions.empty() ? "" : describe(actions.front());
        if (actions.empty()) {
            throw Refusal("Select whole triangles first.");
        }
        name.replace(0, 1, uppercase(name.substr(0, 1)));
        return context_.apply(actions.size() > 1 ? name + ", and more" : name,
                              [&](Map& map) { append_actions(map, file(), actions); });
    } catch (const Refusal& refusal) {
        return context_.accept(refusal.what());
    }
}

std::vector<MeshAction> ModelEditor::for_choice(MeshAction action, bool stretches) const {
    std::vector<MeshAction> actions;
    for (MeshTarget& target : choice_.targets(*mesh_, stretches)) {
        action.target = std::move(target);
        actions.push_back(action);
    }
    return actions;
}

void ModelEditor::add_vertex() {
    const bool is_added = act([&] {
        // A lone vertex is placed a little toward the eye, where it can be seen.
        const Vec3 middle = (bounds_.low + bounds_.high) * 0.5;
        const Vec3 aside = normalized(cross(eye_ - middle, inverse(to_sector_).z) +
                                      (eye_ - middle) * length(inverse(to_sector_).z));
        return std::vector{
            new_vertex(*mesh_, choice_.points(*mesh_),
                       middle + aside * (mesh_->size * (choice_.items.empty() ? 0.6 : 0.08)))};
    });
    if (is_added) {
        catch_up_();
        choose({Granularity::vertices, {static_cast<PointIndex>(mesh_->points.size() - 1)}});
    }
}

void ModelEditor::add_triangle() {
    act([&] {
        const std::vector<PointIndex> points = choice_.points(*mesh_);
        if (points.size() != 3 || !choice_.faces(*mesh_).empty()) {
            throw Refusal("Select 3 vertices that have no triangle yet.");
        }
        return std::vector{new_triangle(*mesh_, {points[0], points[1], points[2]}, eye_)};
    });
}

void ModelEditor::remove() {
    act([&] {
        const auto stays = [&](const MeshFace& face) {
            const bool is_hit =
                choice_.granularity == Granularity::vertices
                    ? std::ranges::any_of(
                          face.corners,
                          [&](const FaceCorner& corner) { return marks_[corner.point]; })
                    : choice_.items.contains(static_cast<FaceIndex>(&face - mesh_->faces.data()));
            return !face.is_gone && !is_hit;
        };
        if (std::ranges::none_of(mesh_->faces, stays)) {
            throw Refusal("A model must keep at least one triangle.");
        }
        return for_choice({MeshOperation::remove}, choice_.granularity == Granularity::vertices);
    });
}

void ModelEditor::flip() {
    act([&] { return for_choice({MeshOperation::flip}, false); });
}

void ModelEditor::assign(const std::string& material) {
    act([&] {
        const bool is_own = std::ranges::count(material_names_, trimmed(material)) > 0;
        const std::string stock = lowercase(trimmed(material));
        if (!is_own && !parse_color(stock) && std::ranges::count(builtin_names(), stock) == 0) {
            throw Refusal(
                fmt::format("{} is no material of this model, no built-in one and no #rrggbb.",
                            quote(material)));
        }
        const std::string other = parse_color(stock) ? stock : stock_name(stock);
        return for_choice(
            {.operation = MeshOperation::assign, .to = is_own ? trimmed(material) : other}, false);
    });
}

void ModelEditor::rename_material(const std::string& name, const std::string& wanted) {
    act([&] {
        return std::vector{MeshAction{.operation = MeshOperation::rename_material,
                                      .target = {.material = name},
                                      .to = free_name(material_names_, wanted)}};
    });
}

void ModelEditor::split(const std::string& name) {
    act([&] {
        std::string default_name = "part";
        for (int number = 2; std::ranges::count(mesh_names_, default_name) > 0; ++number) {
            default_name = fmt::format("part {}", number);
        }
        std::vector<MeshAction> actions =
            for_choice({.operation = MeshOperation::split,
                        .to = free_name(mesh_names_, name.empty() ? default_name : name)},
                       false);
        for (std::size_t i = 1; i < actions.size(); ++i) {
            actions[i].operation = MeshOperation::merge;
        }
        return actions;
    });
}

void ModelEditor::merge() {
    act([&] {
        const std::set<std::string> names = choice_.mesh_names(*mesh_);
        if (names.size() < 2) {
            throw Refusal("Select two meshes or more.");
        }
        std::vector<MeshAction> actions;
        std::transform(std::next(names.begin()), names.end(), std::back_inserter(actions),
                       [&](const std::string& name) {
                           return MeshAction{.operation = MeshOperation::merge,
                                             .target = {.mesh = name},
                                             .to = *names.begin()};
                       });
        return actions;
    });
}

} // namespace lintel::edit
