// The live player: Python draws each frame when asked. screen.py puts transport.js before this.

const AHEAD = 8; // frames fetched before they are needed
const PATIENCE_MS = 4000;

function render({ model, el }) {
  const transport = new Transport(el, () => {
    fetchNext();
    show();
  });

  let reel, frames, asked, complaint;
  let pointer = null; // the newest drag that Python has not yet been told about
  let pointerBusy = false;
  let next = null; // the frame after the one on show, decoded before a key asks for it

  function open() {
    reel = model.get("reel");
    frames = new Map();
    asked = null;
    keep(reel.frame, reel.note, reel.jpeg);
    transport.open(reel.count, reel.width, model.get("frame"));
  }

  function keep(frame, note, jpeg) {
    frames.set(frame, { note, picture: new Blob([jpeg], { type: "image/jpeg" }) });
  }

  function decodeNext() {
    const picture = frames.get(transport.wanted + 1)?.picture;
    if (!picture || next?.picture === picture) return;
    next?.decoding.then((bitmap) => bitmap.close());
    next = { picture, decoding: createImageBitmap(picture) };
  }

  function decoded(picture) {
    if (next?.picture !== picture) return createImageBitmap(picture);
    const { decoding } = next;
    next = null;
    return decoding;
  }

  async function show() {
    const [frame, take] = [transport.wanted, reel.take];
    if (!frames.has(frame)) return;
    const { note, picture } = frames.get(frame);
    const bitmap = await decoded(picture);
    if (frame === transport.wanted && take === reel.take) {
      transport.show(bitmap, note);
      el.dataset.showing = `${take}:${frame}`;
      tellPython(frame);
    }
    bitmap.close();
    decodeNext();
  }

  function tellPython(frame) {
    if (model.get("frame") === frame) return;
    model.set("frame", frame);
    model.save_changes();
  }

  // One request at a time, so that a frame needed now never queues behind many needed later.
  function fetchNext() {
    if (asked !== null) return;
    const { wanted } = transport;
    const soon = Array.from({ length: AHEAD + 1 }, (_, i) => wanted + i).concat(wanted - 1);
    asked = soon.find((frame) => frame >= 0 && frame < reel.count && !frames.has(frame)) ?? null;
    if (asked === null) return;
    model.send({ type: "want", take: reel.take, frame: asked });
    clearTimeout(complaint);
    complaint = setTimeout(() => {
      if (frames.has(transport.wanted)) return;
      transport.part(".cl-note").textContent =
        "Waiting for Python. If the kernel was restarted, run this cell again.";
    }, PATIENCE_MS);
  }

  function receive(message, buffers) {
    if (message.type === "handled") {
      pointerBusy = false;
      sendPointer();
    } else if (message.take === reel.take) {
      if (message.frame === asked) asked = null;
      if (message.type === "failed") return transport.setPlaying(false);
      keep(message.frame, message.note, buffers[0]);
      if (message.frame === transport.wanted) return show().then(fetchNext);
      fetchNext();
      decodeNext();
    }
  }

  function place(event, type) {
    const box = transport.canvas.getBoundingClientRect();
    return { type, across: (event.clientX - box.left) / box.width, down: (event.clientY - box.top) / box.height };
  }

  function sendPointer() {
    if (pointerBusy || !pointer) return;
    model.send(pointer);
    [pointer, pointerBusy] = [null, true];
  }

  transport.canvas.onclick = (event) => model.send(place(event, "click"));
  transport.canvas.onpointermove = (event) => {
    if (event.buttons !== 1) return;
    pointer = place(event, "drag");
    sendPointer();
  };

  const showError = () => (transport.part(".cl-error").textContent = model.get("error"));
  model.on("change:reel", open);
  model.on("change:error", showError);
  model.on("change:frame", () => model.get("frame") !== transport.wanted && transport.stepTo(model.get("frame")));
  model.on("msg:custom", receive);
  open();
  showError();
  return () => [transport.timer, complaint].forEach(clearTimeout);
}

export default { render };
