// The page of `lintel columns`: chooses a pixel, and shows what made it.
/* global freshContext, stroke, drawPlan, drawWindows */
"use strict";

const byId = (id) => document.getElementById(id);
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const { frame, pictures, replay, explanation } = JSON.parse(byId("data").textContent);
const { width, height } = frame;
const state = { picture: 0, x: width >> 1, y: height >> 1, isPinned: false, timer: 0, view: { zoom: 1, x: 0, y: 0 } };
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

// Columns and pixels. A backward fan counts its rows and pixels on the picture turned over.

function xOf(column, y) {
  const fan = frame.fans.find((each) => each.backward === column.backward);
  const share = ((fan.backward ? height - y : y) - 0.5 - fan.rows[0]) / Math.max(fan.rows[1] - 1 - fan.rows[0], 1);
  const across = column.slope * (fan.spread[0] + share * (fan.spread[1] - fan.spread[0]));
  return width / 2 + (fan.backward ? -across : across);
}

/** The pixel's column, its span there, and the links from the eye to that. */
function traceOf(x, y) {
  const column = frame.columns[explanation.columnAt[y * width + x]];
  const holds = (span) => span.top <= y && y < span.bottom;
  const path = [column.chain.find((link) => link.spans.some(holds))];
  const span = path[0].spans.find(holds);
  while (path[0].parent !== null) {
    path.unshift(column.chain[path[0].parent]);
  }
  return { column, span, path };
}

// The chosen pixel.

function drawMarks({ column, span }) {
  const context = freshContext(byId("marks"));
  const zoom = byId("marks").clientWidth / width;
  const at = (y) => [xOf(column, y) * zoom, y * zoom];
  const outlined = (from, to, color, thickness) => {
    stroke(context, from, to, "#000a", thickness + 2);
    stroke(context, from, to, color, thickness);
  };
  for (const link of column.chain) {
    for (const each of link.spans) {
      outlined(at(each.top), at(each.bottom), frame.plan[link.plan].color, 1);
      const [x, y] = at(each.top);
      stroke(context, [x - 5, y], [x + 5, y], "#fff", 1);
    }
  }
  outlined(at(span.top), at(span.bottom), "#fff", 3);

  // Neighbouring row spans never share a colour.
  const row = pictures.find(({ title }) => title === "Row spans").pixels.subarray(state.y * width, (state.y + 1) * width);
  const from = row.findLastIndex((color, x) => x < state.x && color !== row[state.x]) + 1;
  const to = row.findIndex((color, x) => x > state.x && color !== row[state.x]);
  const y = (state.y + 0.5) * zoom;
  outlined([from * zoom, y], [(to < 0 ? width : to) * zoom, y], "#fff", 1);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 2 });
  context.strokeRect((state.x + 0.5) * zoom - 6, y - 6, 12, 12);
}

function drawLoupe() {
  const [across, size] = [13, 9];
  const context = Object.assign(freshContext(byId("loupe")), { imageSmoothingEnabled: false });
  const half = across >> 1;
  context.drawImage(byId("picture"), state.x - half, state.y - half, across, across, 0, 0, across * size, across * size);
  for (const [color, margin] of [["#000", 1.5], ["#fff", 0.5]]) {
    context.strokeStyle = color;
    context.strokeRect(half * size - margin, half * size - margin, size + 2 * margin, size + 2 * margin);
  }
}

function listCauses() {
  const table = byId("causes");
  table.replaceChildren();
  for (let node = explanation.nodeAt[state.y * width + state.x]; node !== 0; node = explanation.nodes[node][0]) {
    const line = explanation.lines[explanation.nodes[node][1]];
    table.insertRow(0).append(...line.map((textContent) => create("td", { textContent })));
  }
}

function listChain({ column, span }) {
  const table = byId("links");
  const addNote = (textContent, className) =>
    Object.assign(table.insertRow(), { className }).append(create("td", { colSpan: 4, textContent }));
  table.replaceChildren();
  for (const [index, link] of column.chain.entries()) {
    const parent = column.chain[link.parent];
    if (parent && link.parent !== index - 1) {
      addNote(`Fork: back to sector ${parent.sector}, window ${parent.window.join("–")}`, "fork");
    }
    if (link.portals !== (parent ? parent.portals : 0)) {
      const { turn, scale, offset, mirrored } = link.transform;
      addNote(`Portal ${link.portals}: turn ${turn}°, scale ${scale}, offset (${offset.join(", ")})` +
              (mirrored ? ", mirrored" : ""), "portal");
    }
    const row = table.insertRow();
    row.insertCell().append(create("span", { className: "swatch", style: `background: ${frame.plan[link.plan].color}` }),
                            link.sector, link.storey ? `, storey ${link.storey}` : "",
                            link.entry_flat ? `, by its ${link.entry_flat}` : "");
    row.append(...[link.distance.map(Math.round), link.window].map(
      (range) => create("td", { className: "range", textContent: range.join("–") })));
    row.insertCell().append(...[...link.spans].sort((a, b) => a.top - b.top).map((each) => create("div", {
      className: each === span ? "chosen" : "",
      textContent: `${each.part} ${each.top}–${each.bottom}${each.material && ", "}${each.material}`,
    })));
  }
  const [chosen, box] = [table.querySelector(".chosen"), byId("chain")].map((each) => each.getBoundingClientRect());
  byId("chain").scrollTop += Math.max(chosen.bottom - box.bottom, 0) + Math.min(chosen.top - box.top, 0);
}

function showPlan({ column, path } = traceOf(state.x, state.y)) {
  const crossed = drawPlan(byId("plan"), frame.plan, column, path, state.view);
  byId("heading").textContent = `Column ${column.column} of ${frame.columns.length}. ` +
    `The pixel's ray crosses ${crossed} portal${crossed === 1 ? "" : "s"}.`;
}

function choose(x, y) {
  Object.assign(state, { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) });
  const trace = traceOf(state.x, state.y);
  const { chain } = trace.column;
  const color = pictures[0].pixels[state.y * width + state.x].toString(16).padStart(6, "0");
  byId("pixel-heading").textContent = `Pixel ${state.x},${state.y} is #${color}`;
  byId("hint").textContent = state.isPinned ? "Pinned; click to let go. The arrow keys step." : "Point at the picture; click to pin.";
  byId("windows-caption").textContent = `Windows: ${chain.length}`;
  drawWindows(byId("windows"), frame.plan, chain, height, trace.span);
  for (const show of [drawMarks, drawLoupe, listCauses, listChain, showPlan]) {
    show(trace);
  }
}

// The picture, and the replay of its drawing.

/** A number for each pixel, whose bytes are its red, green and blue. */
async function pixelsOf(url) {
  const image = create("img", { src: url });
  await image.decode();
  const context = create("canvas", { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  const bytes = context.getImageData(0, 0, width, height).data;
  return new Uint32Array(width * height).map((zero, i) => bytes[4 * i] << 16 | bytes[4 * i + 1] << 8 | bytes[4 * i + 2]);
}

function momentAt(progress) {
  const { steps, stages } = replay;
  const now = Math.round(progress * stages.length * steps);
  const current = Math.max(Math.ceil(now / steps) - 1, 0);
  const pixels = new Uint32Array(width * height).fill(replay.undrawn);
  stages.slice(0, current + 1).forEach(({ picture, stepAt }, number) => {
    for (let i = 0; i < pixels.length; i++) {
      pixels[i] = stepAt[i] !== 0 && number * steps + stepAt[i] <= now ? picture[i] : pixels[i];
    }
  });
  return { pixels, legend: `Stage ${current + 1} of ${stages.length}. ${stages[current].caption}.` };
}

function drawPicture() {
  const progress = byId("slider").value / byId("slider").max;
  const { pixels, legend } = progress < 1 ? momentAt(progress) : pictures[state.picture];
  const image = new ImageData(width, height);
  const words = new DataView(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) {
    words.setUint32(4 * i, pixels[i] << 8 | 255);
  }
  byId("picture").getContext("2d").putImageData(image, 0, 0);
  byId("caption").textContent = legend;
  [...byId("pictures").children].forEach((button, i) => {
    button.setAttribute("aria-pressed", progress === 1 && i === state.picture);
  });
  drawLoupe();
}

function setPlaying(isPlaying) {
  const slider = byId("slider");
  clearInterval(state.timer);
  byId("play").textContent = isPlaying ? "Pause" : "Replay";
  slider.value = isPlaying && slider.value === slider.max ? 0 : slider.value;
  state.timer = isPlaying && setInterval(() => {
    slider.stepUp(3);
    drawPicture();
    if (slider.value === slider.max) {
      setPlaying(false);
    }
  }, 33);
}

// Input.

function point(event) {
  const box = byId("stage").getBoundingClientRect();
  choose(Math.floor((event.clientX - box.left) / box.width * width), Math.floor((event.clientY - box.top) / box.height * height));
}

/** It keeps still the point that is x and y from the plan's middle. */
function zoomPlan(factor, x = 0, y = 0) {
  const { view } = state;
  Object.assign(view, { zoom: view.zoom * factor, x: x + (view.x - x) * factor, y: y + (view.y - y) * factor });
  showPlan();
}

function listen() {
  byId("stage").onmousemove = (event) => state.isPinned || point(event);
  byId("stage").onclick = (event) => {
    state.isPinned = !state.isPinned;
    point(event);
  };
  byId("slider").oninput = drawPicture;
  byId("play").onclick = () => setPlaying(!state.timer);
  byId("zoom-in").onclick = () => zoomPlan(1.5);
  byId("zoom-out").onclick = () => zoomPlan(1 / 1.5);
  byId("zoom-fit").onclick = () => {
    state.view = { zoom: 1, x: 0, y: 0 };
    showPlan();
  };
  const plan = byId("plan");
  plan.onwheel = (event) => {
    event.preventDefault();
    zoomPlan(2 ** (-event.deltaY / 300), event.offsetX - plan.clientWidth / 2, event.offsetY - plan.clientHeight / 2);
  };
  plan.onpointermove = (event) => {
    if (event.buttons) {
      state.view.x += event.movementX;
      state.view.y += event.movementY;
      showPlan();
    }
  };
  addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (step && !event.altKey) {
      event.preventDefault();
      choose(state.x + step[0], state.y + step[1]);
    }
  });
  addEventListener("resize", () => choose(state.x, state.y));
}

async function start() {
  const { eye, statistics } = frame;
  document.title = `${frame.map} – Lintel columns`;
  byId("name").textContent = frame.map;
  byId("summary").textContent =
    `${width}×${height} from sector ${eye.sector} at (${eye.pos.map((v) => +v.toFixed(2)).join(", ")}), ` +
    `yaw ${+eye.yaw.toFixed(2)}°, pitch ${+eye.pitch.toFixed(2)}°. Sector visits: ${statistics.visits}. ` +
    `Surfaces: ${statistics.surfaces}. Row spans: ${statistics.row_spans}. Deepest portal: ${statistics.deepest_portal}.`;
  Object.assign(byId("picture"), { width, height });
  byId("stage").style.setProperty("--aspect", width / height);
  Object.assign(explanation, { nodeAt: await pixelsOf(explanation.nodeAt), columnAt: await pixelsOf(explanation.columnAt) });
  for (const stage of replay.stages) {
    stage.picture = await pixelsOf(stage.picture);
    stage.stepAt = await pixelsOf(stage.stepAt);
  }
  for (const [i, picture] of pictures.entries()) {
    picture.pixels = await pixelsOf(picture.url);
    const onclick = () => {
      state.picture = i;
      setPlaying(false);
      byId("slider").value = byId("slider").max;
      drawPicture();
    };
    byId("pictures").append(create("button", { textContent: picture.title, onclick }));
  }
  listen();
  drawPicture();
  choose(state.x, state.y);
  document.body.dataset.ready = "yes";
}

start();
