// Plays files that are dropped on the page. They wait in the browser's database while it loads afresh.
/* exported acceptDrops, takeDroppedGame */
"use strict";

const DROPPED = "/dropped";

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

async function droppedStore() {
  const opening = indexedDB.open("lintel-dropped");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await finished(opening)).transaction("files", "readwrite").objectStore("files");
}

function acceptDrops(complain) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (files.length === 0) {
      return;
    }
    try {
      if (self.lintel) {
        self.lintel._lintel_pause();
        await new Promise((resolve) => self.lintel.FS.syncfs(false, resolve));
      }
      const kept = await Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
      const store = await droppedStore();
      store.put(kept, location.pathname);
      await finished(store.transaction);
      sessionStorage.setItem(DROPPED, "yes");
      location.reload();
    } catch (error) {
      complain("The files could not be read: " + error.message);
    }
  });
}

/** @returns {Promise<?string[]>} The arguments that play what was dropped, if anything was. */
async function takeDroppedGame(FS) {
  let store;
  try {
    store = sessionStorage.getItem(DROPPED) && await droppedStore();
  } catch (refusal) {
    return null; // Nothing can have been stored.
  }
  if (!store) {
    return null;
  }
  const files = await finished(store.get(location.pathname));
  store.delete(location.pathname);
  sessionStorage.removeItem(DROPPED);
  FS.mkdirTree(DROPPED);
  const pathOf = (file) => `${DROPPED}/${file.name}`;
  files.forEach((file) => FS.writeFile(pathOf(file), file.bytes, { canOwn: true }));

  const map = files.find((file) => /\.sectors$/i.test(file.name));
  const wads = files.filter((file) => /\.(wad|pk3|zip)$/i.test(file.name));
  if (map || wads.length === 0) {
    return [pathOf(map || files[0])];
  }
  const iwad = wads.find((file) => String.fromCharCode(...file.bytes.subarray(0, 4)) === "IWAD");
  const mods = wads.filter((file) => file !== iwad).map(pathOf);
  if (!iwad) {
    throw new Error("A mod needs the game that it changes. Drop it together with an IWAD, such as freedoom2.wad.");
  }
  return mods.length === 0 ? [pathOf(iwad)] : [mods.pop(), "--iwad", pathOf(iwad), ...mods.flatMap((mod) => ["--file", mod])];
}
