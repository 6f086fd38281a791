// The table of every student and grade.

const table = { search: "", column: "", descending: false };

/** @param {string} words */
const fold = words => words.normalize("NFD").replace(/[\p{M}'’,]/gu, "").toLowerCase()
  .replace(/[łøđı]/g, letter => "lodi"["łøđı".indexOf(letter)]);

/** @param {Assignment} assignment */
function spread(assignment) {
  /** @type {number[]} */
  const bands = Array(11).fill(0);
  for (const { grades } of data.students) {
    const { result } = grades[assignment.id];
    if (result && !result.excused) bands[Math.floor(10 * result.score / result.max_score)]++;
  }
  const label = bands.map((number, band) => `${10 * band}%: ${number}`).join(", ");
  return element("span", { className: "spread", title: label, role: "img", ariaLabel: label },
    bands.map(number => {
      const bar = element("i");
      bar.style.height = `${100 * number / Math.max(1, ...bands)}%`;
      return bar;
    }));
}

/** @param {Student} student @param {Assignment} assignment */
function gradeCell(student, assignment) {
  const { result } = student.grades[assignment.id];
  const remarks = [result?.late && "late", (result?.adjusted || result?.adjustment) && "adjusted",
    unmarked(student, assignment).length > 0 && "unmarked"].filter(Boolean);
  return element("td", {}, result && link(["student", student.id, assignment.id],
    result.excused ? "EX" : `${result.score}/${result.max_score}`),
  " ", styled("small", "muted", remarks.join(", ")));
}

function studentsView() {
  const body = element("tbody");
  /** @param {Student} student */
  const key = student => table.column ? student.grades[table.column].result?.score ?? -1 : 0;
  const collator = new Intl.Collator(undefined, { numeric: true });
  /** @param {Student} one @param {Student} other */
  const inOrder = (one, other) => (table.descending ? -1 : 1) *
    (key(one) - key(other) || collator.compare(one.name ?? one.id, other.name ?? other.id));
  const fill = () => body.replaceChildren(...data.students
    .filter(student => fold(table.search).split(/\s+/)
      .every(word => fold(`${student.id} ${student.name ?? ""} ${student.ids.join(" ")}`).includes(word)))
    .sort(inOrder)
    .map(student => element("tr", {}, element("td", {}, studentLink(student)),
      data.assignments.map(assignment => gradeCell(student, assignment)))));
  /** @param {string} label @param {string} column */
  const sorter = (label, column) => button(label, () => {
    Object.assign(table, { column, descending: table.column === column && !table.descending });
    fill();
  });
  /** @param {Assignment} assignment */
  const heading = assignment => {
    const waiting = data.students.filter(student => speaksForGroup(student, assignment) &&
      unmarked(student, assignment).length > 0);
    return element("th", { title: assignment.title }, spread(assignment),
      sorter(assignment.id, assignment.id), styled("span", "muted", `out of ${assignment.most}`),
      waiting.length > 0 ?
        link(["student", waiting[0].id, assignment.id], `${waiting.length} to mark`) :
        styled("span", "muted", "\u00a0"));
  };
  const search = element("input", {
    type: "search", placeholder: "Name or id", ariaLabel: "Search", value: table.search,
    oninput: () => { table.search = search.value; fill(); },
  });
  fill();
  return [
    styled("p", "controls", search,
      styled("span", "muted", "For teaching staff only: this page shows grades and hidden cases.")),
    styled("div", "scroller", element("table", {}, element("thead", {}, element("tr", {},
      element("th", {}, sorter("Student", "")), data.assignments.map(heading))), body)),
  ];
}
