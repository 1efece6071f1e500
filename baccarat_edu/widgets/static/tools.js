// The buttons that keep a table in a file, and the one for a projector.

// `act(action, details, data)` reaches Python, and `free()` is false while a round is being shown.
function fileButtons(model, { say, sender }, act, free) {
  const picker = h("input", { type: "file", accept: ".json", hidden: "", onchange: load });

  async function load() {
    const [file] = picker.files;
    const limit = model.get("setting").max_megabytes;
    if (file?.size > limit * 2 ** 20) {
      say(`${file.name} is over ${limit} MB, the most for this button. Use bac.Table.load.`);
    } else if (file) act("load", { name: file.name }, await file.arrayBuffer());
    picker.value = "";
  }

  model.on("msg:custom", ({ asker, name }, [data]) => {
    if (asker !== sender) return; // another view of this table asked
    const href = URL.createObjectURL(new Blob([data]));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  const download = (kind) => singly(() => act("download", { asker: sender, kind }));
  return [
    button("Download table", download("json")),
    button("Load table", () => free() && picker.click()),
    button("Download CSV", download("csv")),
    picker,
  ];
}

function fullScreenButton(root) {
  root.addEventListener("fullscreenchange", () => {
    root.focus({ preventScroll: true });
    root.scrollTop = 0;
  });
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  return document.fullscreenEnabled && button("Full screen", singly(toggle));
}
