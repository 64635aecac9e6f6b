// Touch controls, which stand in for a controller. The left of the screen walks, and the right looks.
/* exported addTouchControls */
"use strict";

function addTouchControls(layer, game) {
  const STICK_RADIUS = 50;
  const COUNTS_IN_A_PIXEL = 3;
  const RUN_BUTTON = 7;
  const stick = layer.querySelector("#stick");
  const fingers = new Map();

  function walker(start) {
    Object.assign(stick.style, { left: start.clientX + "px", top: start.clientY + "px" });
    const push = (right, down) => {
      const far = Math.hypot(right, down) / STICK_RADIUS;
      const [x, y] = [right, down].map((part) => part / STICK_RADIUS / Math.max(far, 1));
      game._lintel_axis(0, x);
      game._lintel_axis(1, y);
      game._lintel_button(RUN_BUTTON, far > 1.5);
      stick.firstChild.style.transform = `translate(${x * STICK_RADIUS}px, ${y * STICK_RADIUS}px)`;
    };
    return { move: (event) => push(event.clientX - start.clientX, event.clientY - start.clientY), end: () => push(0, 0) };
  }

  function looker(start) {
    const counts = (event) => [event.clientX, event.clientY].map((part) => Math.round(part * COUNTS_IN_A_PIXEL));
    let last = counts(start);
    const move = (event) => {
      const now = counts(event);
      game._lintel_look(now[0] - last[0], now[1] - last[1]);
      last = now;
    };
    return { move, end() {} };
  }

  // A finger that holds a button can aim too.
  function presser(start) {
    const { trigger, button } = start.target.dataset;
    const set = (isDown) => {
      start.target.classList.toggle("down", isDown);
      trigger ? game._lintel_axis(Number(trigger), Number(isDown)) : game._lintel_button(Number(button), isDown);
    };
    set(true);
    return { move: looker(start).move, end: () => set(false) };
  }

  layer.addEventListener("pointerdown", (event) => {
    const side = event.clientX < innerWidth * 0.4 ? walker : looker;
    fingers.set(event.pointerId, (event.target.tagName === "BUTTON" ? presser : side)(event));
  });
  layer.addEventListener("touchstart", (event) => event.preventDefault()); // Or a click would follow.
  addEventListener("pointermove", (event) => fingers.has(event.pointerId) && fingers.get(event.pointerId).move(event));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (fingers.has(event.pointerId)) {
        fingers.get(event.pointerId).end();
        fingers.delete(event.pointerId);
      }
    });
  }
}
