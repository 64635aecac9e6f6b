// Draws a pixel's ray on a plan, and its column's windows as a chart.
/* exported freshContext, stroke, drawPlan, drawWindows */
"use strict";

const PINK = "#ff6ec7";
const WELL = "#0e1013";

function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { font: "bold 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
}

function stroke(context, from, to, color, thickness, dashes = []) {
  Object.assign(context, { strokeStyle: color, lineWidth: thickness });
  context.setLineDash(dashes);
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  context.stroke();
  context.setLineDash([]);
}

function disc(context, at, radius, color) {
  context.fillStyle = color;
  context.beginPath();
  context.arc(...at, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Gives a function that writes a label, unless it would lie on an earlier one. */
function labeller(context) {
  const taken = [];
  return (text, [x, y], color) => {
    const half = context.measureText(text).width / 2 + 2;
    if (taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 13)) {
      taken.push({ x, y, half });
      Object.assign(context, { strokeStyle: WELL, lineWidth: 4, lineJoin: "round", fillStyle: color });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  };
}

function drawRoom(context, place, room, strength) {
  // Triangles from any one point to the walls add up to the sector, holes and all.
  context.beginPath();
  for (const wall of room.walls) {
    context.moveTo(...place(room.walls[0]));
    context.lineTo(...place(wall));
    context.lineTo(...place(wall.slice(2)));
  }
  Object.assign(context, { fillStyle: room.color, globalAlpha: 0.3 * strength });
  context.fill();
  context.globalAlpha = strength;
  for (const wall of room.walls) {
    const isSolid = wall[4] === "solid";
    stroke(context, place(wall), place(wall.slice(2)), isSolid ? "#e6e9ef" : "#8b95a6", 1.5, isSolid ? [] : [4, 3]);
  }
  context.globalAlpha = 1;
}

/**
 * `path` is the links from the eye to the pixel's span, and `view` is the reader's zoom and shift.
 * Gives the portals that it has marked.
 */
function drawPlan(canvas, rooms, column, path, view) {
  const context = freshContext(canvas);
  const length = Math.hypot(1, column.slope) * (column.backward ? -1 : 1);
  const along = (distance) => [distance / length, -column.slope * distance / length];

  // An endless ray would shrink everything to nothing, so only its first portals are framed.
  const reach = Math.max(...path.filter((link) => link.portals <= 4).map((link) => link.distance[1]), 192);
  const zoom = 0.75 * view.zoom * Math.min(canvas.clientWidth, canvas.clientHeight) / reach;
  const centre = along(reach / 2);
  const place = ([ahead, left]) => [canvas.clientWidth / 2 + view.x - (left - centre[1]) * zoom,
                                    canvas.clientHeight / 2 + view.y - (ahead - centre[0]) * zoom];
  const last = path[path.length - 1];
  const strengths = new Map(path.map((link) => [rooms[link.plan], link.portals === last.portals ? 1 : 0.3]));
  strengths.forEach((strength, room) => drawRoom(context, place, room, strength));

  for (const link of path) {
    const [from, to] = link.distance.map((distance) => place(along(distance)));
    stroke(context, from, to, WELL, 5);
    stroke(context, from, to, rooms[link.plan].color, 3);
  }
  const label = labeller(context);
  const beside = (distance, pixels) => {
    const [x, y] = place(along(distance));
    return [x + pixels / length, y + pixels * column.slope / length];
  };
  const crossings = path.filter((link, i) => i > 0 && link.portals !== path[i - 1].portals);
  for (const link of crossings) {
    // A portal in a floor or a ceiling has no line on a plan, so its outline is marked.
    for (const line of link.entry_flat ? rooms[link.plan].walls : [link.entry_line].filter(Boolean)) {
      stroke(context, place(line), place(line.slice(2)), PINK, 2.5);
    }
    if (!link.entry_flat) {
      disc(context, place(along(link.distance[0])), 4, PINK);
    }
  }
  disc(context, place([0, 0]), 5, "#fff");
  for (const link of [last, ...path]) {
    label(link.sector, beside((link.distance[0] + link.distance[1]) / 2, -16), rooms[link.plan].color);
  }
  for (const link of crossings) {
    label(`portal ${link.portals}${link.entry_flat ? ", in a flat" : ""}`, beside(link.distance[0], 44), PINK);
  }
  label("eye", beside(-16 / zoom, 0), "#fff");
  return crossings.length;
}

/** A bar for each link. It is pale where the window is open, and solid where that gave up a span. */
function drawWindows(canvas, rooms, chain, height, chosen) {
  const context = freshContext(canvas);
  const step = Math.min((canvas.clientWidth - 8) / chain.length, 28);
  const zoom = (canvas.clientHeight - 8) / height;
  const box = (i, top, bottom) =>
    [4 + i * step, 4 + top * zoom, step > 3 ? step - 1 : step, Math.max((bottom - top) * zoom - 1, 1)];
  chain.forEach((link, i) => {
    Object.assign(context, { fillStyle: rooms[link.plan].color, globalAlpha: 0.2 });
    context.fillRect(...box(i, ...link.window));
    context.globalAlpha = 1;
    link.spans.forEach((span) => context.fillRect(...box(i, span.top, span.bottom)));
  });
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 2 });
  context.strokeRect(...box(chain.findIndex((link) => link.spans.includes(chosen)), chosen.top, chosen.bottom));
}
