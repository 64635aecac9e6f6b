// Builds small maps in Doom's and Hexen's binary formats out of rectangles.
#pragma once

#include "support/wad_writer.hpp"

#include <deque>

namespace lintel::test {

class DoomSketch {
public:
    struct Room {
        int floor = 0;
        int ceiling = 128;
        int tag = 0;
        int special = 0;
        int light = 160;
        std::string floor_texture = "FLOOR4_8";
        std::string ceiling_texture = "CEIL3_5";
    };

    struct Line {
        Vec2 from;
        Vec2 to;
        int front = 0; ///< Rooms are numbered from 0.
        int back = -1;
        int special = 0;
        int tag = 0;
        int flags = 0;
        std::array<int, 5> args{}; ///< For Hexen's format.
        std::string upper = "STARTAN2";
        std::string middle; ///< By default, as the upper on a solid line, and none on an open one.
        std::string lower = "STARTAN2";
        Vec2 offset;
    };

    struct Thing {
        Vec2 at;
        int type = 1;
        int angle = 0;
        int id = 0;
        int lift = 0;
        int flags = 0x107;
        int special = 0;
        std::array<int, 5> args{};
    };

    /// Rooms are neighbours where they have a whole wall in common.
    Room& room(Vec2 low, Vec2 high, const Room& look);
    Room& room(Vec2 low, Vec2 high) { return room(low, high, {}); }

    /// The wall between those corners, turned so that its front is on the right. It must be there.
    Line& line(Vec2 from, Vec2 to);

    /// A small room of its own, far from the rest, and a wall of it that runs along `vector`.
    Line& control(int special, int tag, Vec2 vector = {0, 64}) {
        return control(special, tag, vector, {});
    }
    Line& control(int special, int tag, Vec2 vector, const Room& look);

    /// The map's marker and lumps, without nodes.
    [[nodiscard]] Lumps lumps(const std::string& name = "MAP01") const;

    bool is_hexen = false;
    std::deque<Room> rooms;
    std::deque<Line> lines;
    std::vector<Thing> things;

private:
    void add_loop(const std::vector<Vec2>& clockwise);

    int controls_ = 0;
};

MapSource import_over_freedoom(const Lumps& lumps);

} // namespace lintel::test
