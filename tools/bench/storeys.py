"""Generated maps with slabs and flat portals."""

from scenes import AHEAD, ROOM, Scene

DOWN = [*AHEAD, "--no-things", "--at", "320,320,96", "--pitch", "-90"]
WIDTH = 640


def hall(strips: int, length: int) -> str:
    """A hall that is cut across into strips of one length."""
    text = "format = 1\n[start]\nat = [8, 320]\n[vertices]\n"
    text += "".join(f"{2 * i + 1} = [{length * i}, 0]\n{2 * i + 2} = [{length * i}, {WIDTH}]\n"
                    for i in range(strips + 1))
    for i in range(strips):
        text += (f"[[sector]]\nid = {i + 1}\noutline = {[2 * i + 1, 2 * i + 3, 2 * i + 4, 2 * i + 2]}\n"
                 'floor = { z = 0, material = "tile" }\nceiling = { z = 192, material = "plaster" }\n'
                 'material = "brick"\n')
    return text


def slab(sector: int, z: float) -> str:
    return (f'[[slab]]\nsector = {sector}\nbottom = {{ z = {z}, material = "wood" }}\n'
            f'top = {{ z = {z + 6}, material = "slate" }}\n')


def bridges(count: int) -> str:
    """A bridge over every other strip, some under the eye and some over it."""
    heights = (16, 70, 130, 24, 100)
    return hall(2 * count + 1, 24) + "".join(slab(2 * i + 2, heights[i % len(heights)]) for i in range(count))


def pit(laps: int) -> str:
    """A room whose floor opens into the next one's ceiling, and so on down to a solid floor."""
    text = "format = 1\n[start]\nsector = 1\nat = [320, 320]\n[vertices]\n"
    corners = ((0, 0), (WIDTH, 0), (WIDTH, WIDTH), (0, WIDTH))
    text += "".join(f"{4 * i + k + 1} = [{x + 1000 * i}, {y}]\n"
                    for i in range(laps + 1) for k, (x, y) in enumerate(corners))
    for i in range(laps + 1):
        text += (f"[[sector]]\nid = {i + 1}\noutline = {[4 * i + k + 1 for k in range(4)]}\n"
                 f'origin = [{1000 * i}, 0]\nmaterial = "brick"\n'
                 'floor = { z = 0, material = "tile" }\nceiling = { z = 192, material = "plaster" }\n')
    return text + "".join(f"[[portal]]\na = {{ sector = {i + 1}, floor = [{4 * i + 1}, {4 * i + 2}] }}\n"
                          f"b = {{ sector = {i + 2}, ceiling = [{4 * i + 5}, {4 * i + 6}] }}\n" for i in range(laps))


ENDLESS = ROOM + "[[portal]]\na = { sector = 1, floor = [1, 3] }\nb = { sector = 1, ceiling = [1, 3] }\n"
STOREYS = {
    "Twenty bridges": Scene(ROOM, bridges(20), [*AHEAD, "--no-things"]),
    "Straight down a pit of 100 laps": Scene(ROOM, pit(100), DOWN),
    "Straight down a pit with no end": Scene(ROOM, ENDLESS, DOWN),
}
