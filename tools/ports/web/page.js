// Loads the game and shows its frames. engine/platform/web/page.cpp is the other side.
/* global makeLintel, addTouchControls, acceptDrops, takeDroppedGame */
"use strict";

const HOME = "/home/player";
const SETTINGS_FOLDER = HOME + "/.config/lintel";
const SCREENSHOTS = "/screenshots";

const element = (id) => document.getElementById(id);
const canvas = element("canvas");
const printed = [];
let holdsPointer = false;
let isTouched = matchMedia("(pointer: coarse)").matches;
let image = null;

function showCover(text) {
  element("status").textContent = text;
  element("cover").hidden = element("again").hidden = false;
  document.querySelector("progress").hidden = true;
  document.exitPointerLock && document.exitPointerLock();
}

function updateControls() {
  const isLocked = document.pointerLockElement === canvas;
  element("touch").hidden = !(holdsPointer && isTouched);
  element("hint").hidden = !holdsPointer || isTouched || isLocked;
  element("fullscreen").hidden = isLocked || !document.fullscreenEnabled || page.isFullscreen();
}

const page = {
  show(pixels, width, height) {
    if (!image || image.width !== width || image.height !== height) {
      image = new ImageData(width, height);
    }
    image.data.set(pixels);
    canvas.getContext("2d", { alpha: false }).putImageData(image, 0, 0);
    if (!document.body.dataset.firstFrame) {
      document.body.dataset.firstFrame = Math.round(performance.now());
      element("cover").hidden = true;
    }
  },
  holdPointer(holds) {
    holdsPointer = holds;
    updateControls();
  },
  isFullscreen: () => Boolean(document.fullscreenElement),
  setFullscreen(isFull) {
    if (document.fullscreenEnabled && Boolean(isFull) !== page.isFullscreen()) {
      (isFull ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(updateControls);
    }
  },
  isTouched: () => isTouched,
  end: () => showCover("The game has ended."),
};

/** @returns {Promise<Uint8Array[]>} The files' bytes. The bar shows how much of them has come. */
async function download(names) {
  const responses = await Promise.all(names.map((name) => fetch(name, { cache: "no-cache" })));
  const bar = document.querySelector("progress");
  bar.max = responses.reduce((sum, response) => sum + Number(response.headers.get("Content-Length")), 1);
  return Promise.all(responses.map(async (response, index) => {
    if (!response.ok) {
      throw new Error(`${names[index]} could not be fetched: ${response.status} ${response.statusText}`);
    }
    const reader = response.body.getReader();
    const chunks = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      bar.value += part.value.length;
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }));
}

function loadScript(name) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(name + " could not be fetched"));
    document.head.append(Object.assign(document.createElement("script"), { src: name, onload: resolve, onerror }));
  });
}

/** Saved games and settings are kept in the browser's database, which a private window may refuse. */
async function mountHome(FS) {
  FS.mkdirTree(HOME);
  FS.mount(FS.filesystems.IDBFS, { autoPersist: true }, HOME);
  const failure = await new Promise((resolve) => FS.syncfs(true, resolve));
  if (failure) {
    alert("This browser will not keep saved games or settings once the page is closed.");
  }
  if (!FS.analyzePath(SETTINGS_FOLDER).exists) {
    FS.mkdirTree(SETTINGS_FOLDER);
    FS.writeFile(SETTINGS_FOLDER + "/settings.toml", 'format = 1\nrender_scale = "auto"\n');
  }
}

function offerScreenshots(FS) {
  FS.mkdirTree(SCREENSHOTS);
  FS.chdir(SCREENSHOTS);
  setInterval(() => {
    for (const name of FS.readdir(".").filter((each) => each.endsWith(".png"))) {
      const href = URL.createObjectURL(new Blob([FS.readFile(name)]));
      FS.unlink(name);
      Object.assign(document.createElement("a"), { href, download: name }).click();
    }
  }, 500);
}

function followPage(game) {
  document.addEventListener("visibilitychange", () => document.hidden && game._lintel_pause());

  // The browser keeps Esc for itself while the pointer is locked.
  document.addEventListener("pointerlockchange", () => {
    if (holdsPointer && !isTouched && !document.pointerLockElement) {
      game._lintel_pause();
    }
    updateControls();
  });
  document.addEventListener("fullscreenchange", updateControls);
  addEventListener("pointerdown", (event) => {
    isTouched = event.pointerType === "touch";
    canvas.focus();
    updateControls();
  }, true);

  // A finger has no position while the pointer is locked. Some window managers keep the pointer until its button is up.
  const lockPointer = canvas.requestPointerLock;
  const lock = () => Promise.resolve(!isTouched && lockPointer && lockPointer.call(canvas)).catch(updateControls);
  canvas.requestPointerLock = () => (self.event && self.event.buttons ? addEventListener("mouseup", lock, { once: true }) : lock());

  // Until it is locked, only a drag turns the view.
  addEventListener("mousemove", (event) => !element("hint").hidden && !event.buttons && event.stopPropagation(), true);
  addEventListener("contextmenu", (event) => event.preventDefault());

  // Crouching while walking is Ctrl+W, which closes a tab.
  let holdsControl = false;
  for (const type of ["keydown", "keyup"]) {
    addEventListener(type, (event) => { holdsControl = event.ctrlKey; }, true);
  }
  addEventListener("beforeunload", (event) => holdsControl && holdsPointer && event.preventDefault());
  element("fullscreen").onclick = () => page.setFullscreen(true);
  addTouchControls(element("touch"), game);
}

/** Memory that threads can share is reserved in full, and a phone may refuse much of it. */
function reserveMemory(megabytes = 2048) {
  const PAGES_IN_A_MEGABYTE = 16;
  try {
    return new WebAssembly.Memory({ initial: 32 * PAGES_IN_A_MEGABYTE, maximum: megabytes * PAGES_IN_A_MEGABYTE, shared: true });
  } catch (refusal) {
    if (megabytes <= 256) {
      throw refusal;
    }
    return reserveMemory(megabytes / 2);
  }
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("A browser runs this only from a web server. In this folder, run: python3 -m http.server");
  }
  const [[wasmBinary, archive]] = await Promise.all([download(["lintel.wasm", "game.zip"]), loadScript("lintel.js")]);
  const print = (line) => {
    printed.splice(0, printed.push(line) - 50);
    console.log(line);
  };
  const preRun = [(module) => { Object.assign(module.ENV, { HOME, XDG_CACHE_HOME: "/tmp" }); }];
  const onAbort = (cause) => showCover(String(cause));
  const game = await makeLintel({ wasmBinary, wasmMemory: reserveMemory(), canvas, page, print, printErr: print, preRun, onAbort });
  Object.assign(self, { lintel: game });
  await mountHome(game.FS);
  game.FS.writeFile("/game.zip", archive, { canOwn: true });
  if (!game._lintel_unpack()) {
    throw new Error("game.zip is damaged");
  }
  game.FS.unlink("/game.zip");
  offerScreenshots(game.FS);
  followPage(game);
  canvas.focus();
  if (game.callMain(["play", ...(await takeDroppedGame(game.FS) || ["/game"])]) !== 0) {
    throw new Error(printed.join("\n"));
  }
}

element("again").onclick = () => location.reload();
addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && showCover(event.message));
acceptDrops(showCover);
start().catch((error) => showCover(error.message));
