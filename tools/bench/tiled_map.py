"""A Doom map, written out several times side by side as one UDMF map."""

import struct
from pathlib import Path

NO_SIDE = 0xFFFF
COPIES_IN_A_ROW = 3


def lumps_of(wad: Path, name: str) -> dict[str, bytes]:
    data = wad.read_bytes()
    count, table = struct.unpack_from("<ii", data, 4)
    entries = [(text(lump), at, size) for at, size, lump in struct.iter_unpack("<ii8s", data[table : table + 16 * count])]
    first = [lump for lump, _, _ in entries].index(name)
    return {lump: data[at : at + size] for lump, at, size in entries[first : first + 11]}


def text(name: bytes) -> str:
    return name.partition(b"\0")[0].decode()


def block(kind: str, **fields: int | bool | bytes) -> str:
    def value(field: int | bool | bytes) -> str:
        return f'"{text(field)}"' if isinstance(field, bytes) else str(field).lower()

    return f"{kind} {{ {' '.join(f'{key} = {value(field)};' for key, field in fields.items())} }}\n"


def tiled(wad: Path, name: str, copies: int) -> bytes:
    """A PWAD. The first copy lies where the map did. Each has its own things, doors and lifts."""
    lumps = lumps_of(wad, name)
    vertices, lines, sides, sectors, things = (
        list(struct.iter_unpack(layout, lumps[lump]))
        for lump, layout in dict(VERTEXES="<2h", LINEDEFS="<7H", SIDEDEFS="<2h8s8s8sH", SECTORS="<2h8s8s3h", THINGS="<5h").items()
    )
    width, height = ((max(axis) - min(axis)) // 64 * 64 + 256 for axis in zip(*vertices))
    blocks = ['namespace = "doom";\n']
    for copy in range(copies):
        dx, dy = width * (copy % COPIES_IN_A_ROW), height * (copy // COPIES_IN_A_ROW)
        blocks += [block("vertex", x=x + dx, y=y + dy) for x, y in vertices]
        for v1, v2, flags, special, tag, front, back in lines:
            own_tag = tag and tag + 1000 * copy
            behind = {} if back == NO_SIDE else {"sideback": back + copy * len(sides), "twosided": True}
            blocks.append(block("linedef", v1=v1 + copy * len(vertices), v2=v2 + copy * len(vertices), special=special,
                                id=own_tag, arg0=own_tag, sidefront=front + copy * len(sides), **behind,
                                blocking=bool(flags & 1), dontpegtop=bool(flags & 8), dontpegbottom=bool(flags & 16)))
        blocks += [block("sidedef", offsetx=x, offsety=y, texturetop=top, texturebottom=bottom, texturemiddle=middle,
                         sector=sector + copy * len(sectors)) for x, y, top, bottom, middle, sector in sides]
        blocks += [block("sector", heightfloor=floor, heightceiling=ceiling, texturefloor=below, textureceiling=above,
                         lightlevel=light, special=special, id=tag and tag + 1000 * copy)
                   for floor, ceiling, below, above, light, special, tag in sectors]
        blocks += [block("thing", x=x + dx, y=y + dy, angle=angle, type=kind, skill3=bool(flags & 2), single=not flags & 16)
                   for x, y, angle, kind, flags in things if kind != 1 or copy == 0]

    body = "".join(blocks).encode()
    directory = b"".join(struct.pack("<ii8s", 12, size, lump.encode()) for lump, size in ((name, 0), ("TEXTMAP", len(body)), ("ENDMAP", 0)))
    return struct.pack("<4sii", b"PWAD", 3, 12 + len(body)) + body + directory
