// The forms for marks by hand and for comments on a line.

const DOUBLE_PRESS_MS = 500;
const PLAIN_MARK = "Marked by hand.";

/** @param {Student} student @param {Assignment} assignment @param {ManualCheck} check */
function markForm(student, assignment, check) {
  const given = inForce(student.id, assignment.id, check.id);
  const grade = student.grades[assignment.id];
  const isAbsent = grade.result?.checks.find(each => each.id === check.id)?.present === false;
  const startsAtZero = isAbsent || !grade.work;
  /** @type {HTMLInputElement[]} */
  const boxes = check.items.map((item, at) => element("input", {
    type: "checkbox", checked: given ? !given.unmet.includes(item.text) : !startsAtZero,
    oninput: () => {
      const moved = Number(points.value) + (boxes[at].checked ? item.points : -item.points);
      points.value = String(Math.round(100 * clamp(moved, 0, check.points)) / 100);
    },
  }));
  const total = () => startsAtZero && boxes.length === 0 ? 0 : Math.round(100 *
    check.items.reduce((sum, item, at) => sum - (boxes[at].checked ? 0 : item.points), check.points)) / 100;
  const points = field("points", "Points",
    { type: "number", min: "0", max: String(check.points), step: "0.01", required: true,
      value: given?.value ?? String(total()) });
  return Object.assign(form((fields, wasEdited) => {
    // The second press of a double one would land on the next student's form.
    // So would one that is meant to try a refused save again.
    const isDouble = performance.now() - desk.movedAt < DOUBLE_PRESS_MS;
    if (!wasEdited && (isDouble || desk.failed.some(row => row.student !== student.id && !isForOtherWork(row)))) return;
    if (desk.hasChanged) return;
    const comment = byId("comment", HTMLFormElement);
    if (comment && fieldsOf(comment).reason.value.trim() && !comment.reportValidity()) return;
    if (comment?.checkValidity()) comment.requestSubmit();
    const unmet = check.items.filter((_, at) => !boxes[at].checked).map(item => item.text);
    const reason = fields.reason.value.trim() || (unmet.length > 0 ? "" : PLAIN_MARK);
    decide(student.id, assignment.id, check.id, Number(points.value), reason, 
      { unmet, attached: grade.attached[check.id], work: grade.work });
    if (unmarked(student, assignment).length > 0) return;
    step(1, (...each) => unmarked(...each).length > 0);
    desk.movedAt = performance.now();
  }, element("h2", {}, check.title, given && styled("span", "muted", ` has ${given.value}`)),
  inForce(student.id, assignment.id, "score") &&
    styled("p", "failed", "A score has been decided, so a mark has no effect until that is replaced or revoked."),
  !grade.work && styled("p", "failed", "No work of this student's counts, so no mark is needed."),
  isAbsent && styled("p", "failed", "No file was handed in for this."),
  isAbsent && student.ungraded.length > 0 && element("p", {}, "It may be one of these, which ", link(["attention"], "need a person"),
    `: ${student.ungraded.join("; ")}.`),
  check.items.map((item, at) => styled("label", "item", element("kbd", {}, at + 1), " ", boxes[at], ` ${item.points}: ${item.text}`)),
  styled("div", "controls", points, `of ${check.points}`,
    field("reason", "More to say", { value: given && given.reason !== PLAIN_MARK ? given.reason : "" }),
    element("button", {}, "Save and go on"))), { className: given ? "mark" : "mark open" });
}

/** @param {Student} student @param {Assignment} assignment */
function markingPanel(student, assignment) {
  const files = student.grades[assignment.id].files.filter(file => file.code).map(file => file.name);
  const earlier = data.students.flatMap(each => decisionsOf(each.id, assignment.id))
    .filter(made => made.file).map(made => made.reason);
  const left = data.students.filter(each => speaksForGroup(each, assignment) &&
    unmarked(each, assignment).length > 0).length;
  /** @param {string} name @param {string} action */
  const key = (name, action) => [element("kbd", {}, name), ` ${action} `];
  const { group, members, work } = student.grades[assignment.id];
  const others = members.filter(id => id !== student.id).flatMap(id => findStudent(id) ?? []);
  /** @param {string} name */
  const hashOf = name => student.grades[assignment.id].files.find(file => file.name === name)?.hash;
  return styled("section", "panel marking",
    group && element("p", {}, "This is the work of ", element("bdi", {}, group), ". A mark or comment is for every member.",
      others.map(each => [" ", studentLink(each, assignment.id)])),
    assignment.manual.map(check => markForm(student, assignment, check)),
    files.length > 0 && Object.assign(form(fields => decide(student.id, assignment.id,
      `comment ${fields.file.value}:${Number(fields.line.value)}`, "yes", fields.reason.value,
      { file: fields.file.value, line: Number(fields.line.value), work, attached: hashOf(fields.file.value) }),
    styled("div", "controls", Object.assign(choice("file", files), { hidden: files.length === 1 }),
      field("line", "Line", { type: "number", min: "1", required: true }),
      suggesting(field("reason", "Comment on a line", { required: true }), earlier),
      element("button", {}, "Add"))), { id: "comment" }),
    styled("p", "muted", assignment.manual.length > 0 && [`${left} to mark. `, key("Enter", "save")],
      key("c", "comment"), key("n", "next"), key("p", "previous"), key("u", "undo")));
}

/** @param {string} [file] @param {number} [line] */
function startComment(file, line) {
  const comment = byId("comment", HTMLFormElement);
  if (!comment) return;
  const fields = fieldsOf(comment);
  comment.dataset.edited = "yes";
  if (file) [fields.file.value, fields.line.value] = [file, String(line)];
  (file ? fields.reason : fields.line).focus({ preventScroll: true });
}
