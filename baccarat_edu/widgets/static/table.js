// The table widget. Python settles a round at once; this plays it back a step at a time, and holds
// back whatever would give the result away.

const CARD_MS = 420;
const RULE_MS = 950;
const MAX_LINES_ON_THE_FELT = 3;
const WIDTH_FOR_A_CLASS = 900; // px of window; with less, a shared table opens on three boxes

function render({ model, el }) {
  const line = connect(model, el, "bac-table", "Baccarat table");
  const { root, say, inTurn } = line;
  const shared = Boolean(model.get("setting").names);
  // What the user has switched on, and the step at which a round waits. It outlasts a reload.
  const viewing = {
    sectors: shared && innerWidth > WIDTH_FOR_A_CLASS,
    more: shared,
    ...model.get("viewing"),
  };
  const switches = {
    stepping: switchFor("stepping", "One step a click"),
    sectors: switchFor("sectors", "All sectors"),
    odds: switchFor("odds", "Odds and rules"),
    history: switchFor("history", "History and roads"),
    weighing: switchFor("weighing", "Why is that the rule?"),
    more: switchFor("more", "More"),
  };

  const felt = h("div", { class: "bac-felt bac-cloth" });
  const spoken = h("div", { class: "bac-spoken", role: "log" });
  const stage = stageView((name) => act("limits", { name }), inTurn, switches.sectors);
  const cancelAll = singly(() => act("cancel"));
  const chips = chipsView(felt, cancelAll);
  const boxes = boxesView(placeBet, choose);
  const bettors = bettorsView(choose);
  const reasons = reasonsView(switches.weighing);
  const ledger = ledgerView();

  const balance = h("b");
  const purse = h("div", { class: "bac-purse" }, h("span", {}, "Balance"), balance);
  const onFelt = (label, onclick, key) =>
    button(label, onclick, { class: "bac-felt-button", "aria-keyshortcuts": key });
  const cancel = onFelt("Cancel bets", cancelAll);
  const repeat = onFelt("Repeat", () => playOn("repeat"), "R");
  const deal = onFelt("Deal", () => inTurn(dealOrStep), "D");
  deal.classList.add("bac-deal");
  const undo = button("Undo", () => act("undo"), { "aria-keyshortcuts": "U" });
  const startAgain = button("", singly(() => act("start_again", { sector: inUse })));
  const cancelOne = button("", singly(() => act("cancel", { sector: inUse })));

  const tray = h("div", { class: "bac-tray" }, purse, chips.node, cancel, repeat, deal);
  felt.append(stage.node, boxes.node, tray, chips.ghost);
  const row = (...children) => h("div", { class: "bac-row" }, ...children);
  const hint = keysHint("D deals, R repeats, U undoes.");
  const tools = row(switches.stepping, undo, switches.odds, switches.history, switches.more, hint);
  const more = row(fullScreenButton(root), fileButtons(model, line, act, free), startAgain, cancelOne);
  const aside = h("div", { class: "bac-aside" }, tools, more, ledger.node, bettors.node, reasons.node);
  root.append(h("div", { class: "bac-room" }, felt, aside), spoken);

  let setting = null;
  let rounds = null;
  let round = null; // the round whose cards are on the felt
  let told = 0; // how many of its steps have been shown
  let timer = null;
  let roundsBefore = null; // the history without that round, if this page has seen it
  let inUse = null; // the sector that side bets and Start again belong to
  let lastNews = null;

  const playing = () => Boolean(round) && told < round.steps.length;
  const hasBets = () => Object.keys(model.get("state").stakes).length > 0;
  const speak = (text) => spoken.append(h("div", {}, text));
  // Both are for one bettor. A shared table lists its bettors below the felt.
  const balanceWords = ({ balances }) => (setting.names ? [] : [`Balance ${Object.values(balances)[0]}.`]);
  const adviceWords = ({ broke }) =>
    setting.names || !broke.length ? [] : ["Your balance is under the minimum. Press Start again, below."];

  function switchFor(name, label) {
    const toggle = () => {
      viewing[name] = !viewing[name];
      if (name === "stepping") schedule();
      if (name === "sectors") layBoxes();
      draw();
      if (name === "history" && viewing.history) bringIntoView(ledger.node, switches.history);
    };
    return button(label, singly(toggle));
  }

  function remember() {
    const waiting = viewing.stepping && playing() ? { serial: rounds.serial, told } : null;
    model.set("viewing", { ...viewing, waiting });
    model.save_changes();
  }
  const rememberChanges = onChange(remember);

  // Python's answer to anything would be about the settled round, so nothing is sent meanwhile.
  function free() {
    if (!playing()) return true;
    say(viewing.stepping ? "Finish this round first: press Next step." : "Wait for this round to end.");
    return false;
  }

  function act(action, details, data) {
    inTurn(() => free() && line.send(action, details, data));
  }

  // Betting on the next round skips the rest of one that is running by itself.
  function playOn(action, details) {
    inTurn(() => {
      if (!viewing.stepping) while (playing()) advance();
      if (free()) line.send(action, details);
    });
  }

  function placeBet(bet, sector) {
    if (setting.names?.[sector]) inUse = sector;
    playOn("bet", { bet, sector, chip: chips.inHand() });
  }

  function choose(sector) {
    inUse = sector;
    draw();
  }

  function dealOrStep() {
    if (playing()) {
      if (viewing.stepping) advance();
    } else if (round && !hasBets()) say("This round is over. Place a bet, or press Repeat.");
    else line.send("deal");
  }

  function tellNextStep() {
    const step = round.steps[told++];
    if (step.card) stage.hands.add(step);
    if (step.why) reasons.tell(step.why);
    ledger.tell(step.text);
    speak(step.text);
    const chances = viewing.odds && step.card && step.chances; // a loaded round has none
    if (chances) speak(chances.map(({ name, text }) => `${name} ${text}`).join(", "));
    if (playing()) return;
    say(""); // such as "Wait for this round to end."
    stage.hands.crown(round.winner);
    ledger.settle(round.settlement);
    const state = model.get("state");
    round.settlement.forEach(speak);
    speak([...balanceWords(state), ...adviceWords(state)].join(" "));
  }

  function advance() {
    tellNextStep();
    schedule();
    draw();
  }

  function schedule() {
    clearTimeout(timer);
    if (!playing() || viewing.stepping) return;
    timer = setTimeout(advance, round.steps[told - 1].card ? CARD_MS : RULE_MS);
  }

  function draw() {
    const state = model.get("state");
    const steps = round?.steps.slice(0, told) ?? [];
    const now = steps.at(-1);
    const money = playing() ? round : state;
    const { balances } = money;
    if (!setting.names) inUse = Number(Object.keys(balances)[0]);
    const name = setting.names?.[inUse];
    const paid = Boolean(round) && !playing() && !hasBets();
    const lying = paid ? { stakes: round.stakes, sides: round.side_gains } : money;

    boxes.show({ ...lying, paid, balances, inUse });
    bettors.show({ ...lying, paid, balances, inUse, gains: playing() ? null : rounds.last?.gains });
    balance.textContent = balances[inUse];
    stage.light(steps);
    if (playing()) {
      stage.showChances(["Chances now", now.chances]);
      stage.say(now.text);
    } else {
      stage.showChances(["Chances next round", rounds.chances]);
      stage.showShoe(rounds.shoe);
      stage.say(...restingWords(state, now));
    }

    if (viewing.history) ledger.show(playing() ? roundsBefore : rounds);

    deal.textContent = playing() && viewing.stepping ? "Next step" : "Deal";
    deal.setAttribute("aria-disabled", playing() && !viewing.stepping);
    // Dimmed, not disabled: a click is answered with the reason.
    deal.classList.toggle("bac-idle", !hasBets() && !playing());
    cancel.classList.toggle("bac-idle", playing() || !hasBets());
    repeat.classList.toggle("bac-idle", playing() || !rounds.last);
    undo.setAttribute("aria-disabled", playing() || !state.undo);
    undo.title = state.undo && `Undo ${state.undo}`;
    const broke = !playing() && state.broke.includes(inUse);
    startAgain.textContent = name ? `Start again: ${name}` : "Start again";
    startAgain.classList.toggle("bac-urgent", broke);
    cancelOne.textContent = `Return bets: ${name}`;

    viewing.more ||= broke;
    for (const each in switches) switches[each].setAttribute("aria-pressed", Boolean(viewing[each]));
    root.classList.toggle("bac-with-odds", Boolean(viewing.odds));
    root.classList.toggle("bac-with-weighing", Boolean(viewing.weighing));
    more.hidden = !viewing.more;
    ledger.node.hidden = !viewing.history;
    rememberChanges([viewing, viewing.stepping && [rounds.serial, told]]);
  }

  function restingWords(state, result) {
    const advice = adviceWords(state);
    if (result) {
      const fits = round.settlement.length + advice.length <= MAX_LINES_ON_THE_FELT;
      return [result.text, ...(fits ? round.settlement : []), ...advice];
    }
    if (hasBets()) return ["Add more chips, or press Deal."];
    return advice.length ? advice : ["Place your bets.", "Click a chip, then a box to put it on."];
  }

  function layBoxes() {
    boxes.set(setting, viewing.sectors);
    root.style.setProperty("--arcs", Math.max(1, boxes.node.querySelectorAll(".bac-arc").length));
  }

  function applySetting() {
    setting = model.get("setting");
    if (!setting.names?.[inUse]) inUse = setting.sectors[0];
    root.classList.toggle("bac-shared", Boolean(setting.names));
    root.style.setProperty("--side-bets", setting.side_boxes.length);
    purse.hidden = Boolean(setting.names);
    cancelOne.hidden = !setting.names;
    [stage, chips, bettors].forEach((part) => part.set(setting));
    layBoxes();
  }

  function announce(state) {
    const bets = Object.entries(state.stakes).map(
      ([box, { amount }]) => `${amount} on ${box.replace(/(\d+) (.*)/, "$2, sector $1")}`,
    );
    const news = [`${bets.join("; ") || "No bets"}.`, ...balanceWords(state)].join(" ");
    if (lastNews !== null && news !== lastNews && !playing()) fill(spoken, h("div", {}, news));
    lastNews = news;
  }

  // How many steps of a round to show when it first reaches this page.
  function stepsToShow(opening) {
    if (!opening) return rounds.just_dealt && !hasBets() ? 1 : Infinity;
    return viewing.waiting?.serial === rounds.serial ? viewing.waiting.told : Infinity;
  }

  function update() {
    const opening = rounds === null;
    const newSetting = setting !== model.get("setting");
    const newRounds = rounds !== model.get("rounds");
    if (newSetting) applySetting();
    if (newRounds) {
      const next = model.get("rounds");
      roundsBefore = next.last?.number === (rounds?.last?.number ?? 0) + 1 ? rounds : null;
      rounds = next;
      [round, told, lastNews] = [rounds.last, 0, null];
      stage.hands.clear();
      [ledger, reasons].forEach((part) => part.begin(round));
      fill(spoken);
      while (playing() && told < stepsToShow(opening)) tellNextStep();
      schedule();
    }
    if (!playing() && (hasBets() || (newSetting && !newRounds))) {
      round = null;
      stage.hands.clear();
    }
    draw();
    announce(model.get("state"));
  }

  const press = (control) => () => control.click();
  onKeys(root, { d: press(deal), r: press(repeat), u: press(undo), undo: press(undo), Escape: chips.letGo });
  // The state changes last, and with every change of the others.
  model.on("change:state", update);
  update();
  return () => clearTimeout(timer);
}

export default { render };
