// The base of tools that place an object with each click. A drag turns the object.
#pragma once

#include "tools/tool.hpp"

namespace lintel::edit {

class PlacingTool : public Tool {
public:
    PlacingTool(EditorContext& context, const ObjectKind& kind) : Tool(context), kind_(kind) {}

    void move(const Pointer& pointer) override;
    void press(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    [[nodiscard]] bool is_busy() const override { return pressed_.has_value(); }
    void cancel() override { pressed_.reset(); }
    void draw(Painter& painter) const override;

protected:
    /// Where the next object would go.
    [[nodiscard]] std::optional<Vec2> spot() const { return at_; }

    /// The yaw of the next object.
    [[nodiscard]] virtual double& yaw() const = 0;
    [[nodiscard]] virtual std::string name() const = 0;

    [[nodiscard]] virtual bool snaps() const { return true; }

    /// Appends a new object to its list, at any position.
    virtual void add(Map& map) const = 0;

private:
    const ObjectKind& kind_;
    std::optional<Vec2> at_;
    std::optional<Vec2> pressed_;
};

} // namespace lintel::edit
