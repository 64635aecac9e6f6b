// What `lintel columns` reports, against geometry and against twins.
#include "support/random_map.hpp"
#include "support/twin.hpp"

#include "render/debug/columns.hpp"

#include <algorithm>

namespace lintel::test {

TEST_CASE(
    "a column down the endless hall lists each length, its transform and a shrinking window") {
    const LoadedLevel level = shipped_level("endless-hall");
    const Scene scene = scene_of(level, viewpoint_of(player_at(level, {32, 96})));
    FrameRenderer renderer(2);
    const Recording recording = record_frame(renderer, scene, 320, 200);
    CHECK(recording.picture == shoot(scene, 320, 200).color);

    const ColumnReport report = report_columns("hall", scene, recording);
    RowRange window{0, 200};
    int rows = 0;
    for (const ChainLink& link : report.chains[160]) {
        const RecordedVisit& visit = recording.visits[slot(link.visit)];
        CHECK(transform_of(recording, visit).offset.x ==
              doctest::Approx(-384.0 * recording.views[slot(visit.view)].portals));
        CHECK(link.window.top >= window.top);
        CHECK(link.window.bottom <= window.bottom);
        window = link.window;
        for (const ChainSpan& span : link.spans) {
            rows += span.rows.bottom - span.rows.top;
        }
    }
    CHECK(rows == 200);
    CHECK(report.chains[160].size() > 100);
    CHECK(column_text(report, 160).find("through portal 2: turn 0, scale 1, offset (-768, 0, 0)") !=
          std::string::npos);
}

TEST_CASE("each pixel lies in a span of its column, and twins have the same chains") {
    Random random(4);
    const Twins twins = make_twins({random_map(random), {}}, random);
    FrameRenderer renderer(1);
    for (const double pitch : {0, 35, -80}) {
        const Viewpoint view{random_place(random, twins.whole.world), 33, pitch};
        const Scene scene = scene_of(twins.whole, view);
        const Scene cut_scene = scene_of(twins.cut, twins.in_cut(view));
        const Recording whole = record_frame(renderer, scene, 80, 50);
        const Recording cut = record_frame(renderer, cut_scene, 80, 50);
        const std::vector<Chain> chains = report_columns("", scene, whole).chains;
        CHECK(std::ranges::equal(
            chains, report_columns("", cut_scene, cut).chains, [&](const Chain& a, const Chain& b) {
                return std::ranges::equal(a, b, [&](const ChainLink& x, const ChainLink& y) {
                    return whole.visits[slot(x.visit)].sector == cut.visits[slot(y.visit)].sector &&
                           x.window.top == y.window.top && std::abs(x.leaves - y.leaves) < 1e-3;
                });
            }));
        for (int pixel = 0; pixel < 80 * 50; ++pixel) {
            const int y = pixel / 80;
            int holders = 0;
            for (const ChainLink& link : chains[slot(whole.column_at(pixel % 80, y))]) {
                for (const ChainSpan& span : link.spans) {
                    const bool holds = span.rows.top <= y && y < span.rows.bottom;
                    holders += holds && span.piece == whole.piece_at[slot(pixel)] ? 1 : 0;
                }
            }
            REQUIRE(holders == 1);
        }
    }
}

TEST_CASE("slow motion shows something new at every moment, and ends on the picture") {
    const LoadedLevel level = shipped_level("doors");
    FrameRenderer renderer(1);
    const Scene scene = scene_of(level, viewpoint_of(player_at(level, StartRequest{})));
    const Recording recording = record_frame(renderer, scene, 96, 54);
    const SlowMotion replay(renderer, scene, recording);
    Image frame(96, 54);
    replay.draw(0, frame.canvas());
    CHECK(std::ranges::count(frame.pixels, SlowMotion::undrawn) == 96 * 54);
    std::string captions;
    for (int i = 1; i <= 25; ++i) {
        const Image before = frame;
        captions += replay.draw(i / 25.0, frame.canvas());
        CHECK(frame != before);
    }
    CHECK(frame == recording.picture);
    CHECK(captions.find("Light") < captions.find("Objects"));
    CHECK(captions.find("Objects") != std::string::npos);
}

} // namespace lintel::test
