// Applies mesh edits in order. The vertices and names that a skipped action would have made are
// kept as "ghosts". A later action that refers to a ghost is skipped too, since whatever else lies
// there is not what it meant.
#include "asset/models/apply_edits.hpp"

#include "asset/builtin.hpp"
#include "asset/models/reshape.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace lintel {
namespace {

using Ring = std::array<PointIndex, 3>;

Ring from_least(Ring ring) {
    std::ranges::rotate(ring, std::ranges::min_element(ring));
    return ring;
}

std::vector<Vec3> points_named_by(const MeshTarget& target) {
    std::vector<Vec3> points = target.vertices;
    for (const TriangleAt& triangle : target.triangles) {
        points.insert(points.end(), triangle.begin(), triangle.end());
    }
    return points;
}

bool is_stock_name(const std::string& name) {
    return parse_color(name) ||
           (name.starts_with('#') && std::ranges::count(builtin_names(), name.substr(1)) > 0);
}

std::optional<Pixel> color_of_unnamed(std::string_view name) {
    constexpr std::string_view prefix = "unnamed ";
    return name.starts_with(prefix) ? parse_color(name.substr(prefix.size())) : std::nullopt;
}

bool is_within_a_shade(Pixel a, Pixel b) {
    return std::ranges::all_of(std::array{red_of, green_of, blue_of}, [&](auto channel) {
        return channel(a) <= channel(b) + 1 && channel(b) <= channel(a) + 1;
    });
}

class MeshEditor {
public:
    explicit MeshEditor(Mesh& mesh)
        : mesh_(mesh), finder_(mesh), ghosts_{.size = mesh.size, .magnitude = mesh.magnitude} {}

    std::optional<Skip> apply(MeshAction action) {
        action.target.material = material_meant_by(action.target.material);
        action.to =
            action.operation == MeshOperation::assign ? material_meant_by(action.to) : action.to;
        skip_ = {};
        vertices_.clear();
        points_.clear();
        faces_.clear();
        if (!builds_on_a_skip(action) && find(action.target) && has_its_to(action) && act(action)) {
            return std::nullopt;
        }
        remember(action);
        return std::move(skip_);
    }

private:
    bool fail(Skip::Lack lack, std::string cause, std::vector<std::string> choices = {}) {
        skip_.lack = lack;
        skip_.cause = std::move(cause);
        skip_.choices = std::move(choices);
        return false;
    }

    /// An unnamed material is named by its mean colour, which another encoder or decoder of its
    /// texture can change by one level in each channel.
    [[nodiscard]] std::string material_meant_by(const std::string& name) const {
        const std::optional<Pixel> wanted = color_of_unnamed(name);
        std::vector<std::string> near =
            wanted ? mesh_.materials_in_use() : std::vector<std::string>{};
        std::erase_if(near, [&](const std::string& other) {
            const std::optional<Pixel> own = color_of_unnamed(other);
            return !own || !wanted || !is_within_a_shade(*own, *wanted);
        });
        return near.size() == 1 ? near.front() : name;
    }

    void remember(const MeshAction& action) {
        const auto add_ghost = [&](Vec3 at) {
            ghosts_.points.push_back({at});
            ghost_finder_.note(static_cast<PointIndex>(ghosts_.points.size() - 1));
        };
        const std::vector<Vec3> named = points_named_by(action.target);
        if (action.adjusts() && named.empty()) {
            undone_.push_back(inverse(action.adjustment.affine()));
        } else if (action.adjusts()) {
            const Affine motion = action.adjustment.affine();
            std::ranges::for_each(named, [&](Vec3 at) { add_ghost(motion.point(at)); });
        } else if (action.operation == MeshOperation::add_vertex) {
            add_ghost(action.at);
        } else if (action.operation == MeshOperation::split ||
                   action.operation == MeshOperation::rename_material) {
            ghost_names_.emplace(action.operation, action.to);
        }
    }

    bool builds_on_a_skip(const MeshAction& action) {
        const MeshTarget& target = action.target;
        const auto is_ghost = [&](Vec3 at) {
            const auto had_it = [&](const Affine& back) {
                return !finder_.vertex_at(back.point(at), target.within).empty();
            };
            return !ghost_finder_.vertex_at(at, target.within).empty() ||
                   std::ranges::any_of(undone_, had_it);
        };
        // A name that the model has after all is what the action meant.
        const auto is_missed = [&](MeshOperation maker, const std::string& name) {
            return ghost_names_.contains({maker, name}) &&
                   std::ranges::count(maker == MeshOperation::split ? mesh_.meshes_in_use()
                                                                    : mesh_.materials_in_use(),
                                      name) == 0;
        };
        const bool builds = ((!ghosts_.points.empty() || !undone_.empty()) &&
                             std::ranges::any_of(points_named_by(target), is_ghost)) ||
                            is_missed(MeshOperation::split, target.mesh) ||
                            is_missed(MeshOperation::rename_material, target.material) ||
                            (action.operation == MeshOperation::merge &&
                             is_missed(MeshOperation::split, action.to)) ||
                            (action.operation == MeshOperation::assign &&
                             is_missed(MeshOperation::rename_material, action.to));
        return builds &&
               !fail(Skip::Lack::earlier, "it builds on an earlier action that is skipped");
    }

    template <class Test>
    void take_faces(const Test& is_wanted) {
        for (FaceIndex i = 0; i < mesh_.faces.size(); ++i) {
            if (!mesh_.faces[i].is_gone && is_wanted(mesh_.faces[i])) {
                faces_.push_back(i);
            }
        }
    }

    /// Maps each point of the target's vertices to that vertex's first point; other points to none.
    std::vector<std::optional<PointIndex>> take_vertices(const MeshTarget& target) {
        std::vector<std::optional<PointIndex>> leaders(mesh_.points.size());
        for (const Vec3 at : points_named_by(target)) {
            for (const PointIndex point :
                 vertices_.emplace_back(finder_.vertex_at(at, target.within))) {
                if (!std::exchange(leaders[point], vertices_.back().front())) {
                    points_.push_back(point);
                }
            }
        }
        return leaders;
    }

    bool lacks_some(std::size_t found, std::size_t wanted, std::string_view noun,
                    std::string_view plural, Vec3 first) {
        const std::string where =
            fmt::format("({:.7g}, {:.7g}, {:.7g})", first.x, first.y, first.z);
        return found < wanted &&
               !fail(Skip::Lack::target,
                     wanted == 1 ? fmt::format("the {} at {} is gone", noun, where)
                                 : fmt::format("it lacks {} of its {} {}, the first at {}",
                                               wanted - found, wanted, plural, where));
    }

    bool find_vertices(const MeshTarget& target) {
        const std::vector<std::optional<PointIndex>> leaders = take_vertices(target);
        Vec3 lost;
        for (std::size_t i = vertices_.size(); i-- > 0;) {
            lost = vertices_[i].empty() ? target.vertices[i] : lost;
        }
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            if (!vertices_[i].empty()) {
                skip_.found.vertices.push_back(target.vertices[i]);
            }
        }
        take_faces([&](const MeshFace& face) {
            return leaders[face.corners[0].point] || leaders[face.corners[1].point] ||
                   leaders[face.corners[2].point];
        });
        return !lacks_some(skip_.found.vertices.size(), target.vertices.size(), "vertex",
                           "vertices", lost);
    }

    bool find_triangles(const MeshTarget& target) {
        constexpr PointIndex nowhere = ~PointIndex{0};
        const std::vector<std::optional<PointIndex>> leaders = take_vertices(target);
        const auto ring_of = [&](std::size_t i) {
            const auto leader = [&](std::size_t k) {
                return vertices_[3 * i + k].empty() ? nowhere - 1 : vertices_[3 * i + k].front();
            };
            return from_least({leader(0), leader(1), leader(2)});
        };
        std::map<Ring, bool> is_found;
        for (std::size_t i = 0; i < target.triangles.size(); ++i) {
            is_found[ring_of(i)] = false;
        }
        take_faces([&](const MeshFace& face) {
            const auto leader = [&](std::size_t k) {
                return leaders[face.corners[k].point].value_or(nowhere);
            };
            const auto entry = leader(0) == nowhere
                                   ? is_found.end()
                                   : is_found.find(from_least({leader(0), leader(1), leader(2)}));
            if (entry != is_found.end()) {
                entry->second = true;
            }
            return entry != is_found.end();
        });
        std::optional<Vec3> lost;
        for (std::size_t i = 0; i < target.triangles.size(); ++i) {
            const TriangleAt& at = target.triangles[i];
            if (is_found[ring_of(i)]) {
                skip_.found.triangles.push_back(at);
            } else if (!lost) {
                lost = (at[0] + at[1] + at[2]) * (1.0 / 3);
            }
        }
        return !lacks_some(skip_.found.triangles.size(), target.triangles.size(), "triangle",
                           "triangles", lost.value_or(Vec3{}));
    }

    bool has_name(Skip::Lack lack, bool is_mesh, const std::string& name) {
        std::vector<std::string> names = is_mesh ? mesh_.meshes_in_use() : mesh_.materials_in_use();
        return std::ranges::count(names, name) > 0 ||
               fail(lack,
                    fmt::format("there is no {} {}", is_mesh ? "mesh" : "material", quote(name)),
                    std::move(names));
    }

    bool find(const MeshTarget& target) {
        if (!target.mesh.empty()) {
            take_faces([&](const MeshFace& face) {
                return mesh_.mesh_names[slot(face.mesh)] == target.mesh;
            });
            return has_name(Skip::Lack::target, true, target.mesh);
        }
        if (!target.material.empty()) {
            take_faces([&](const MeshFace& face) {
                return mesh_.looks[slot(face.look)].name == target.material;
            });
            return has_name(Skip::Lack::target, false, target.material);
        }
        return target.triangles.empty() ? find_vertices(target) : find_triangles(target);
    }

    bool has_its_to(const MeshAction& action) {
        const bool is_mesh = action.operation >= MeshOperation::split;
        if (action.operation == MeshOperation::merge || action.operation == MeshOperation::assign) {
            return (!is_mesh && is_stock_name(action.to)) ||
                   has_name(Skip::Lack::to, is_mesh, action.to);
        }
        const bool is_taken =
            action.operation >= MeshOperation::assign &&
            std::ranges::count(is_mesh ? mesh_.meshes_in_use() : mesh_.materials_in_use(),
                               action.to) > 0;
        return !is_taken ||
               fail(Skip::Lack::to, fmt::format("the name {} is taken", quote(action.to)));
    }

    void assign(const std::string& name) {
        const auto look = static_cast<int>(
            std::ranges::find(mesh_.looks, name, &MeshMaterial::name) - mesh_.looks.begin());
        if (look == count_of(mesh_.looks)) {
            mesh_.looks.push_back({name, {}, parse_color(name) ? name : name.substr(1)});
        }
        std::ranges::for_each(faces_, [&](FaceIndex face) { mesh_.faces[face].look = look; });
    }

    void regroup(const std::string& name) {
        const auto number =
            static_cast<int>(std::ranges::find(mesh_.mesh_names, name) - mesh_.mesh_names.begin());
        if (number == count_of(mesh_.mesh_names)) {
            mesh_.mesh_names.push_back(name);
        }
        std::ranges::for_each(faces_, [&](FaceIndex face) { mesh_.faces[face].mesh = number; });
    }

    bool act(const MeshAction& action) {
        switch (action.operation) {
        case MeshOperation::move:
        case MeshOperation::turn:
        case MeshOperation::scale:
            move_points(mesh_, finder_,
                        vertices_.empty() ? detach(mesh_, finder_, faces_) : points_,
                        action.adjustment.affine());
            break;
        case MeshOperation::add_vertex:
            skip_.found = {};
            return add_point(mesh_, finder_, action.at, vertices_) ||
                   fail(Skip::Lack::target, "what it divides is gone");
        case MeshOperation::add_triangle:
            add_face(mesh_, {vertices_[0].front(), vertices_[1].front(), vertices_[2].front()});
            break;
        case MeshOperation::remove:
            remove_faces(mesh_, faces_,
                         action.target.vertices.empty() ? std::span<const PointIndex>{} : points_);
            break;
        case MeshOperation::flip:
            std::ranges::for_each(faces_, [&](FaceIndex face) { flip_face(mesh_.faces[face]); });
            break;
        case MeshOperation::assign:
            assign(action.to);
            break;
        case MeshOperation::rename_material:
            for (MeshMaterial& look : mesh_.looks) {
                look.name = look.name == action.target.material ? action.to : look.name;
            }
            break;
        case MeshOperation::split:
        case MeshOperation::merge:
            regroup(action.to);
            break;
        }
        return true;
    }

    Mesh& mesh_;
    PointFinder finder_;

    // What skipped actions would have made.
    Mesh ghosts_;
    PointFinder ghost_finder_{ghosts_};
    std::vector<Affine> undone_; ///< Inverses of skipped transforms whose points are unknown.
    std::set<std::pair<MeshOperation, std::string>> ghost_names_;

    // State of the current action.
    std::vector<std::vector<PointIndex>> vertices_;
    std::vector<PointIndex> points_;
    std::vector<FaceIndex> faces_;
    Skip skip_;
};

/// Rounds to `places` decimal places, which may be negative.
double rounded_to_places(double value, int places) {
    const double unit = std::pow(10.0, std::abs(places));
    return (places >= 0 ? std::round(value * unit) / unit : std::round(value / unit) * unit) + 0.0;
}

double free_distance_of(const Mesh& mesh, std::span<const PointIndex> points) {
    Bounds bounds;
    std::ranges::for_each(points, [&](PointIndex point) { bounds.add(mesh.points[point].at); });
    const PointFinder finder(mesh, bounds);
    double free_distance = max_drift * mesh.size;
    for (const PointIndex point : points) {
        free_distance = std::min(free_distance, finder.free_distance_of(point));
    }
    return rounded_to_places(free_distance,
                             1 - static_cast<int>(std::floor(std::log10(free_distance))));
}

} // namespace

std::vector<Skip> apply_mesh_edits(Mesh& mesh,
                                   std::span<const std::shared_ptr<const MeshAction>> edits) {
    MeshEditor editor(mesh);
    std::vector<Skip> skips;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        if (std::optional<Skip> skip = editor.apply(*edits[i])) {
            skips.emplace_back(std::move(*skip)).action = i;
        }
    }
    return skips;
}

Vec3 rounded_for(const Mesh& mesh, Vec3 point) {
    const int places = -static_cast<int>(std::floor(std::log10(mesh.magnitude * same_vertex / 4)));
    return {rounded_to_places(point.x, places), rounded_to_places(point.y, places),
            rounded_to_places(point.z, places)};
}

MeshTarget target_of_points(const Mesh& mesh, std::span<const PointIndex> points) {
    MeshTarget target{.within = free_distance_of(mesh, points)};
    std::ranges::transform(points, std::back_inserter(target.vertices), [&](PointIndex point) {
        return rounded_for(mesh, mesh.points[point].at);
    });
    return target;
}

MeshTarget target_of_faces(const Mesh& mesh, std::span<const FaceIndex> faces) {
    MeshTarget target;
    std::vector<PointIndex> points;
    for (const FaceIndex face : faces) {
        const auto [a, b, c] = mesh.corners_of(mesh.faces[face]);
        target.triangles.push_back(
            {rounded_for(mesh, a), rounded_for(mesh, b), rounded_for(mesh, c)});
        std::ranges::transform(mesh.faces[face].corners, std::back_inserter(points),
                               &FaceCorner::point);
    }
    target.within = free_distance_of(mesh, points);
    return target;
}

} // namespace lintel
