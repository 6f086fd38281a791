// Draws the tournament page. Names are untrusted: they go in only as textContent or canvas text.
const byId = (id) => document.getElementById(id);
const { rounds, repeats, seed, scoring, entrants, leads, wins, losses, replays } =
  JSON.parse(byId("data").textContent);
const everyone = [...entrants.keys()];

const numberFormat = new Intl.NumberFormat("en");
const formatted = (value) => numberFormat.format(value).replace("-", "−");
const signOf = (value) => (value > 0 ? "+" : value < 0 ? "−" : "");
const signed = (value) => signOf(value) + formatted(Math.abs(value));
const counted = (count, noun) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
// In rounds a match. The data has totals, and only for each row against the rows above it.
const leadOf = (row, column) =>
  row === column ? 0 : (row > column ? leads[row][column] : -leads[column][row]) / repeats;
const winsOver = (row, column) => repeats === 1 ? Number(leadOf(row, column) > 0) :
  row > column ? wins[row][column] : losses[column][row];

// A mean over repeats has one decimal, or as many as keep a tiny lead from looking like none.
function leadSize(lead) {
  const size = Math.abs(lead);
  if (size > 0 && size < 0.05) return size.toPrecision(1);
  const decimals = repeats > 1 ? 1 : 0;
  return size.toLocaleString("en",
    { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

const leadInRounds = (lead) => `${leadSize(lead)} round${leadSize(lead) === "1" ? "" : "s"}`;
const marginOf = ({ margin }) => (margin === null ? "" : ` ±${formatted(Math.round(margin))}`);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// <bdi> keeps a right-to-left name from reordering the words around it.
const nameOf = (index) => Object.assign(element("bdi"), { textContent: entrants[index].name });

function kindTags(index) {
  const { kind } = entrants[index];
  return kind === "student" ? [] : [element("span", `tag ${kind}`, kind)];
}

const closeTag = ({ close }) => (close ? [element("span", "tag close", "too close to call")] : []);
const numberCell = (text, className = "") => element("td", `number ${className}`, text);
const leadCell = (lead) => numberCell(signOf(lead) + leadSize(lead));

function nameLink(index) {
  const button = element("button", "name", nameOf(index));
  button.onclick = () => showProfile(index);
  return [button, ...kindTags(index)];
}

const byName = [...everyone].sort((a, b) =>
  entrants[a].name.localeCompare(entrants[b].name, "en", { numeric: true }));

const entrantOptions = () => byName.map((index) => Object.assign(element("option"),
  { value: index, textContent: `${entrants[index].name} · #${entrants[index].rank}` }));

// ---- Podium and standings ----

const NAMES_ON_A_STEP = 3;
const ROWS_AT_FIRST = 20;

function showPodium() {
  const matches = entrants.length * (entrants.length - 1) / 2 * repeats;
  byId("summary").append(element("span", "", counted(entrants.length, "entrant")), " · ",
    element("span", "", `${formatted(matches)} matches of ${counted(rounds, "round")}`), " · ",
    element("span", "", `seed ${seed}`));
  ["1st", "2nd", "3rd"].forEach((ordinal, place) => {
    const holders = everyone.filter((index) => entrants[index].rank === place + 1);
    if (holders.length === 0) return; // A tie higher up took this place.
    const names = holders.slice(0, NAMES_ON_A_STEP)
      .map((index) => element("div", "", ...nameLink(index)));
    const unnamed = holders.length - names.length;
    if (unnamed > 0) names.push(element("div", "muted", `and ${formatted(unnamed)} more`));
    const holder = entrants[holders[0]];
    const title = element("b", "", holders.length > 1 ? `Tied ${ordinal}` : ordinal);
    const step = element("div", "step", title, counted(holder.points, "point"));
    byId("podium").append(element("li", `place-${place + 1}`, ...names, ...closeTag(holder), step));
  });
}

function standingsRow(index) {
  const entrant = entrants[index];
  const points = numberCell(formatted(entrant.points));
  points.append(element("small", "muted", marginOf(entrant)));
  return element("tr", "", numberCell(String(entrant.rank)),
    element("td", "", ...nameLink(index), ...closeTag(entrant)), points,
    ...[entrant.wins, entrant.draws, entrant.losses]
      .map((count) => numberCell(formatted(count), "wide-only")));
}

// Letters that Unicode does not split into a plain one and an accent.
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŧ: "t", ŋ: "n", ə: "e",
  ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };

// Ignores case, accents and apostrophes, so that "zoe oneil" finds "Zoë O’Neil".
const folded = (text) => text.replace(/['‘’ʻʼ`´′]/g, "").normalize("NFKD").toLowerCase()
  .replace(/[\u0300-\u036f]/g, "").replace(/./gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
const foldedNames = entrants.map(({ name }) => folded(name));

function showStandings(limit) {
  const query = folded(byId("search").value.trim());
  const words = query.split(/[\s,\p{Pd}]+/u);
  const found = everyone.filter((index) =>
    words.every((word) => foldedNames[index].includes(word)) || entrants[index].kind === query);
  byId("standings").tBodies[0].replaceChildren(...found.slice(0, limit).map(standingsRow));
  byId("search-count").textContent = query ? `${counted(found.length, "entrant")} found` : "";
  byId("show-all").textContent = `Show all ${formatted(found.length)}`;
  byId("show-all").hidden = found.length <= limit;
}

function setUpStandings() {
  byId("scoring").textContent =
    (scoring === "rounds" ? "Points are rounds won minus rounds lost." :
      "Points come from the results of whole matches.") +
    (repeats > 1 ? ` Each pair met ${formatted(repeats)} times; ± is a 95% interval.` : "");
  byId("namesakes").hidden = !entrants.some(({ name }) => / \(\d+\)$/.test(name));
  byId("search").oninput = () => showStandings(ROWS_AT_FIRST);
  byId("show-all").onclick = () => {
    showStandings(Infinity);
    // The button has just vanished, so the keyboard carries on from the first new row.
    byId("standings").tBodies[0].rows[ROWS_AT_FIRST].querySelector("button").focus();
  };
  showStandings(ROWS_AT_FIRST);
}

// ---- One entrant ----

const OPPONENTS_PICKED_OUT = 3;

// With repeats, the rounds and the matches can disagree. Then neither side had the better of it.
const hadTheBetter = (one, other) =>
  leadOf(one, other) > 0 && winsOver(one, other) >= winsOver(other, one);

function resultAgainst(index, other) {
  const won = winsOver(index, other);
  const lost = winsOver(other, index);
  if (repeats > 1) return [won, repeats - won - lost, lost].map(formatted).join("–");
  return won ? "Won" : lost ? "Lost" : "Drew";
}

function resultRow(index, other) {
  const replay = element("button", "", "Replay");
  replay.ariaLabel = `Replay the match against ${entrants[other].name}`;
  replay.onclick = () => goToReplay(index, other);
  return element("tr", "", numberCell(String(entrants[other].rank), "wide-only"),
    element("td", "", ...nameLink(other)), element("td", "", resultAgainst(index, other)),
    leadCell(leadOf(index, other)), element("td", "", replay));
}

function showOpponents(index) {
  const opponents = everyone.filter((other) => other !== index);
  const pickOut = (table, others) => {
    const rows = others.sort((a, b) => Math.abs(leadOf(index, b)) - Math.abs(leadOf(index, a)))
      .slice(0, OPPONENTS_PICKED_OUT).map((other) => element("tr", "",
        element("td", "", ...nameLink(other)), leadCell(leadOf(index, other))));
    const nobody = element("tr", "", element("td", "muted", table.dataset.empty));
    table.replaceChildren(...(rows.length > 0 ? rows : [nobody]));
  };
  pickOut(byId("best"), opponents.filter((other) => hadTheBetter(index, other)));
  pickOut(byId("worst"), opponents.filter((other) => hadTheBetter(other, index)));
  byId("result-heading").textContent = repeats > 1 ? "W–D–L" : "Result";
  byId("results").tBodies[0].replaceChildren(...opponents.map((other) => resultRow(index, other)));
}

function showProfile(index) {
  const entrant = entrants[index];
  byId("profile-name").replaceChildren(nameOf(index), ...kindTags(index));
  byId("profile-record").textContent = `Rank ${entrant.rank} with ` +
    `${counted(entrant.points, "point")}${marginOf(entrant)}. Won ${formatted(entrant.wins)}, ` +
    `drew ${formatted(entrant.draws)}, lost ${formatted(entrant.losses)}. ` +
    `A lead is rounds won minus rounds lost${repeats > 1 ? ", on average in a match" : ""}.`;

  const moves = entrant.mix.reduce((sum, count) => sum + count) || 1;
  byId("mix").replaceChildren(...["Rock", "Paper", "Scissors"].map((move, slot) => {
    const share = `${Math.round(100 * entrant.mix[slot] / moves)}%`;
    const bar = element("span", "bar");
    bar.style.width = share;
    return element("tr", "", element("td", "", move), numberCell(share), element("td", "", bar));
  }));

  showOpponents(index);

  byId("profile-row").onclick = () => {
    byId("profile").close();
    findRow(index);
    view.focus({ preventScroll: true });
    byId("heat-section").scrollIntoView();
  };
  if (!byId("profile").open) byId("profile").showModal();
  byId("profile-name").focus();
  byId("profile").scrollTop = 0;
}

// ---- Cross-table ----
// The canvas is only as large as its window. It sticks inside an empty box the size of the zoomed
// table, so the browser does the scrolling and only the cells in sight are drawn.

const view = byId("heat-view");
const canvas = byId("heat");
const widestLead = Math.ceil(leads.reduce((widest, row) =>
  row.reduce((most, lead) => Math.max(most, Math.abs(lead)), widest), 1) / repeats);
let zoom = 0; // Doublings from the size at which everything fits.
let grid; // Sizes in CSS pixels, from layOutHeat().
let cursor = null;
let bitmap;

// From -1 to 1. The square root keeps small leads visible beside a rout.
const shadeOf = (lead) => Math.sign(lead) * Math.sqrt(Math.abs(lead) / widestLead);

// Lightness rises all the way from loss to win, so the hue adds nothing that is needed.
const RAMP = Array.from({ length: 201 }, (_, step) => {
  const end = step < 100 ? [18, 16, 84] : [255, 238, 130];
  const weight = Math.abs(step - 100) / 100;
  return [...[128, 132, 146].map((even, channel) => even + (end[channel] - even) * weight), 255];
});

function paintPixels(target, shadeAt) {
  const image = new ImageData(target.width, target.height);
  for (let y = 0, offset = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      for (const channel of RAMP[Math.round(100 + 100 * shadeAt(y, x))]) {
        image.data[offset++] = channel;
      }
    }
  }
  target.getContext("2d").putImageData(image, 0, 0);
}

function layOutHeat() {
  view.style.overflow = zoom > 0 ? "scroll" : "hidden";
  const { clientWidth: width, clientHeight: height } = view;
  const font = parseFloat(getComputedStyle(view).fontSize) * (width < 500 ? 0.7 : 0.8);
  const grown = (fit, roomy) => Math.max(fit, Math.min(fit * 2 ** zoom, roomy));
  const top = 2 * font;
  const cellHeight = grown((height - top) / entrants.length, 2 * font);
  const named = cellHeight >= 1.1 * font;
  const left = named ? Math.min(13 * font, width / 3) : 3.4 * font;
  const cellWidth = grown((width - left) / entrants.length, 4.5 * font);
  grid = { width, height, font, top, left, cellWidth, cellHeight, named };
  byId("heat-extent").style.width = `${left + entrants.length * cellWidth}px`;
  byId("heat-extent").style.height = `${top + entrants.length * cellHeight}px`;
  canvas.style.width = `${width}px`;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  byId("zoom-in").disabled = cellHeight >= 2 * font && cellWidth >= 4.5 * font;
  byId("zoom-out").disabled = byId("zoom-fit").disabled = zoom === 0;
}

const columnX = (column) => grid.left + column * grid.cellWidth - view.scrollLeft;
const rowY = (row) => grid.top + row * grid.cellHeight - view.scrollTop;
const indexAt = (offset, size) => clamp(Math.floor(offset / size), 0, entrants.length - 1);
const cellAt = (x, y) => ({
  row: indexAt(y - rowY(0), grid.cellHeight), column: indexAt(x - columnX(0), grid.cellWidth),
});

function shortened(pen, text, room) {
  if (pen.measureText(text).width <= room) return text;
  const letters = [...text];
  while (letters.length > 0 && pen.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

function drawCells(pen, rows, columns) {
  const { font, cellWidth, cellHeight, named } = grid;
  pen.imageSmoothingEnabled = Math.min(cellWidth, cellHeight) * devicePixelRatio < 1;
  const end = entrants.length;
  pen.drawImage(bitmap, columnX(0), rowY(0), end * cellWidth, end * cellHeight);
  // Strike out the diagonal: left blank, it would look like the best or the worst result.
  Object.assign(pen, { strokeStyle: "#000", lineWidth: 1 });
  pen.stroke(new Path2D(`M${columnX(0)} ${rowY(0)}L${columnX(end)} ${rowY(end)}`));
  if (named && cellWidth >= 2.4 * font) {
    for (const row of rows) {
      for (const column of columns.filter((other) => other !== row)) {
        const lead = leadOf(row, column);
        pen.fillStyle = shadeOf(lead) < -0.12 ? "#fff" : "#000";
        pen.fillText(signed(Math.round(lead)), columnX(column + 0.5), rowY(row + 0.5),
          cellWidth - 6);
      }
    }
  }
  if (!cursor) return;
  // White on black shows against every shade.
  for (const [colour, weight] of [["#000", 2], ["#fff", 1]]) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: weight * (named ? font / 6 : 1) });
    pen.strokeRect(-5, rowY(cursor.row) - 1, grid.width + 10, cellHeight + 2);
    pen.strokeRect(columnX(cursor.column) - 1, -5, cellWidth + 2, grid.height + 10);
  }
}

// Names where they fit; otherwise ranks, thinned out until they do not touch.
function drawLabels(pen, rows, columns) {
  const { font, top, left, cellWidth, cellHeight, named } = grid;
  const thinned = (indices, size, room) => {
    const stride = [1, 2, 5, 10, 20, 50, 100, 200].find((step) => step * size >= room) ?? 500;
    return indices.filter((index) => (index + 1) % stride === 0);
  };
  const label = (index, withName, room) => {
    const { rank, name } = entrants[index];
    return withName ? shortened(pen, `${rank} ${name}`, room) : String(rank);
  };
  pen.fillStyle = getComputedStyle(view).color;
  pen.clearRect(0, 0, grid.width, top);
  const rankWidth = pen.measureText(`${entrants.length}  `).width;
  for (const column of thinned(columns, cellWidth, rankWidth)) {
    const text = label(column, cellWidth >= 6 * font, cellWidth - 8);
    const x = columnX(column + 0.5);
    if (x + rankWidth / 2 <= grid.width) pen.fillText(text, x, top / 2);
  }
  pen.clearRect(0, 0, left, grid.height);
  pen.textAlign = "left";
  for (const row of thinned(rows, cellHeight, named ? 0 : 2 * font)) {
    const y = rowY(row + 0.5);
    if (y + font / 2 <= grid.height) pen.fillText(label(row, named, left - 6), 0, y);
  }
  pen.clearRect(0, 0, left, top);
}

function drawHeat() {
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, grid.width, grid.height);
  pen.font = `${grid.font}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const first = cellAt(grid.left, grid.top);
  const last = cellAt(grid.width, grid.height);
  const rows = everyone.slice(first.row, last.row + 1);
  const columns = everyone.slice(first.column, last.column + 1);
  drawCells(pen, rows, columns);
  drawLabels(pen, rows, columns);
}

function pointAt({ row, column }) {
  cursor = { row, column };
  const lead = leadOf(row, column);
  const who = (index) => [nameOf(index), ` (#${entrants[index].rank})`];
  const verb = lead > 0 ? " leads " : lead < 0 ? " trails " : " is level with ";
  const amount = lead === 0 ? "" : ` by ${leadInRounds(lead)}`;
  byId("readout").replaceChildren(...who(row),
    ...(row === column ? [" does not play itself"] : [verb, ...who(column), amount]));
  byId("replay-cell").disabled = row === column;
  drawHeat();
}

function centreOn({ row, column }) {
  view.scrollBy(columnX(column + 0.5) - (grid.left + grid.width) / 2,
    rowY(row + 0.5) - (grid.top + grid.height) / 2);
}

function setZoom(level) {
  const focus = cursor ?? cellAt(grid.left, grid.top);
  zoom = level;
  layOutHeat();
  centreOn(focus);
  drawHeat();
}

function findRow(row) {
  byId("find-row").value = row;
  while (!grid.named) setZoom(zoom + 1);
  pointAt({ row, column: row === 0 ? 1 : 0 });
  centreOn(cursor);
}

function replayCell() {
  if (cursor && cursor.row !== cursor.column) goToReplay(cursor.row, cursor.column);
}

function onHeatClick(event) {
  pointAt(cellAt(event.offsetX, event.offsetY));
  // A finger cannot hover, so its tap only points. The button by the readout then replays.
  const onCell = event.offsetX >= grid.left && event.offsetY >= grid.top;
  if (onCell && event.pointerType !== "touch") replayCell();
}

function onHeatKey(event) {
  if (event.key === " " && cursor) {
    event.preventDefault();
    replayCell();
  }
  if (event.key === "Enter" && cursor) {
    event.preventDefault(); // Or the same key press would also act inside the dialog.
    showProfile(cursor.row);
  }
  const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-10, 0], PageDown: [10, 0] }[event.key];
  if (!move || event.altKey) return;
  event.preventDefault();
  const { row, column } = cursor ?? { row: 0, column: 0 };
  pointAt({ row: indexAt(row + move[0], 1), column: indexAt(column + move[1], 1) });
  centreOn(cursor);
}

function setUpHeat() {
  bitmap = Object.assign(element("canvas"), { width: entrants.length, height: entrants.length });
  paintPixels(bitmap, (row, column) => shadeOf(leadOf(row, column)));
  paintPixels(byId("legend-ramp"), (_, x) => shadeOf((x / 100 - 1) * widestLead));
  byId("legend-low").textContent = `${signed(-widestLead)} row loses`;
  byId("legend-high").textContent = `row wins ${signed(widestLead)}`;

  byId("find-row").append(...entrantOptions());
  byId("find-row").onchange = ({ target }) => target.value && findRow(Number(target.value));
  byId("zoom-in").onclick = () => setZoom(zoom + 1);
  byId("zoom-out").onclick = () => setZoom(zoom - 1);
  byId("zoom-fit").onclick = () => setZoom(0);
  canvas.onmousemove = (event) => pointAt(cellAt(event.offsetX, event.offsetY));
  canvas.onclick = onHeatClick;
  byId("replay-cell").onclick = replayCell;
  view.onkeydown = onHeatKey;
  view.onscroll = matchMedia("(prefers-color-scheme: dark)").onchange = drawHeat;
  view.style.setProperty("--rows", entrants.length);
  layOutHeat();
  new ResizeObserver(() => { layOutHeat(); drawHeat(); }).observe(view, { box: "border-box" });
}

// ---- Replays ----
// The data has the first match of every pair, as its score at a checkpoint every `stride` rounds.

const REPLAY_MILLISECONDS = 8000;
const POINTS_ON_A_CHART = 1000;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const lastCheckpoint = Math.ceil(rounds / replays.stride);
const roundAt = (checkpoint) => Math.min(rounds, checkpoint * replays.stride);
const pickers = [byId("replay-first"), byId("replay-second")];
const sides = byId("duel").querySelectorAll(".side");
const slider = byId("round");
let duel; // The match on show, from showDuel().
let animation = null;

// The lead of `first` at the start and at each checkpoint. See append_replay() in league_page.c.
function scoresOf(first, second) {
  const { stride, width, gains } = replays;
  const row = Math.max(first, second);
  let at = (row * (row - 1) / 2 + Math.min(first, second)) * lastCheckpoint * width;
  const scores = [0];
  while (scores.length <= lastCheckpoint) {
    let code = 0;
    for (const end = at + width; at < end; at++) code = code * 64 + DIGITS.indexOf(gains[at]);
    scores.push(scores.at(-1) + (first === row ? code - stride : stride - code));
  }
  return scores;
}

function drawDuelUpTo(checkpoint) {
  const { scores, reach } = duel;
  const pointFor = (index) => `${roundAt(index) / rounds},${-scores[index] / reach} `;
  const step = Math.ceil(lastCheckpoint / POINTS_ON_A_CHART);
  let line = "";
  for (let index = 0; index < checkpoint; index += step) line += pointFor(index);
  line += pointFor(checkpoint);
  const round = roundAt(checkpoint);
  byId("duel").querySelector("polyline").setAttribute("points", line);
  byId("duel").querySelector("polygon").setAttribute("points", `${line}${round / rounds},0`);
  [scores[checkpoint], -scores[checkpoint]].forEach((score, side) => {
    sides[side].lastChild.textContent = signed(score);
    sides[side].classList.toggle("ahead", score > 0);
  });
  slider.value = checkpoint;
  slider.ariaValueText = byId("round-label").textContent =
    `Round ${formatted(round)} of ${formatted(rounds)}`;
}

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  byId("play").textContent = "Play";
}

function play() {
  const done = slider.valueAsNumber % lastCheckpoint / lastCheckpoint; // At the end, start again.
  const start = performance.now() - done * REPLAY_MILLISECONDS;
  const advance = () => {
    const progress = Math.min(1, (performance.now() - start) / REPLAY_MILLISECONDS);
    drawDuelUpTo(Math.round(progress * lastCheckpoint));
    if (progress < 1) animation = requestAnimationFrame(advance);
    else pause();
  };
  byId("play").textContent = "Pause";
  advance();
}

function replayNote(first, second) {
  const lead = leadOf(first, second);
  const average = lead === 0 ? ["they are level"] :
    [nameOf(lead > 0 ? first : second), ` leads by ${leadInRounds(lead)} a match`];
  return [
    ...(repeats === 1 ? ["Repeat 1 of 1: their only match."] :
      [`Repeat 1 of ${formatted(repeats)}. Over all the repeats, `, ...average, "."]),
    replays.stride > 1 ? ` The score is shown every ${formatted(replays.stride)} rounds.` : "",
  ];
}

function showDuel(first, second) {
  const scores = scoresOf(first, second);
  const reach = scores.reduce((most, score) => Math.max(most, Math.abs(score)), 1);
  duel = { pair: [first, second], scores, reach };
  duel.pair.forEach((index, side) => {
    pickers[side].value = index;
    sides[side].replaceChildren(...nameLink(index), element("span", "score"));
  });
  const scale = byId("duel").querySelector(".scale");
  scale.firstChild.textContent = signed(reach);
  scale.lastChild.textContent = signed(-reach);
  byId("duel").querySelector("svg").ariaLabel = `Running score, ending at ${signed(scores.at(-1))}`;
  byId("replay-note").replaceChildren(...replayNote(first, second));
  pause();
  drawDuelUpTo(lastCheckpoint);
}

function goToReplay(first, second) {
  byId("profile").close();
  showDuel(first, second);
  byId("play").focus({ preventScroll: true });
  byId("replay-section").scrollIntoView();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
}

function setUpReplays() {
  for (const picker of pickers) {
    picker.append(...entrantOptions());
    picker.onchange = () => {
      const [first, second] = pickers.map(({ value }) => Number(value));
      // Nobody plays itself, so picking the other side's entrant swaps the two.
      if (first === second) showDuel(duel.pair[1], duel.pair[0]);
      else showDuel(first, second);
    };
  }
  slider.max = lastCheckpoint;
  slider.oninput = () => {
    pause();
    drawDuelUpTo(slider.valueAsNumber);
  };
  byId("play").onclick = () => (animation === null ? play() : pause());
  showDuel(0, 1);
}

showPodium();
setUpStandings();
setUpHeat();
setUpReplays();
