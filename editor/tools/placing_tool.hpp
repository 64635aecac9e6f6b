// A tool that puts down an object with each click. A drag turns it.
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
    /// That of the next one.
    [[nodiscard]] virtual double& yaw() const = 0;
    [[nodiscard]] virtual std::string name() const = 0;

    [[nodiscard]] virtual bool snaps() const { return true; }

    /// Puts one at the end of its list, anywhere.
    virtual void add(Map& map) const = 0;

private:
    const ObjectKind& kind_;
    std::optional<Vec2> at_;
    std::optional<Vec2> pressed_;
};

} // namespace lintel::edit
