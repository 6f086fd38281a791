// One student's work on one assignment.

/** @param {Attempt[]} attempts */
function attemptsView(attempts) {
  return attempts.length > 0 && [element("h2", {}, "Attempts"), attempts.map((attempt, at) =>
    element("details", {}, element("summary", {},
      `${attempt.number}: ${attempt.score ?? "not graded"}${attempt.counts ? ", which counts" : ""}`,
      styled("small", "muted", ` imported ${attempt.when}`)),
    element("p", {}, attempt.files.map(file => file.name).join(", ")),
    at > 0 && changes(linesOf(attempts[at - 1].files), linesOf(attempt.files))))];
}

/** @param {Student} student @param {boolean} open */
function handedInView(student, open = false) {
  /** @param {HandedFile} file */
  const href = file => `file/${file.hash}/${encodeURIComponent(file.name.replace(/.*\//s, ""))}`;
  return isLive && student.files.length > 0 && element("details", { open },
    element("summary", {}, `Everything handed in (${student.files.length})`),
    element("ul", {}, student.files.map(file => element("li", {},
      element("a", { href: href(file), target: "_blank" }, file.name), styled("small", "muted", ` imported ${file.when}`)))));
}

/** @param {Result} result */
function checksView(result) {
  const labels = { pass: "ok", fail: "FAIL", skip: "--", manual: "by hand" };
  return [element("h2", {}, result.excused ? "Excused" : `Score: ${result.score}/${result.max_score}`),
    result.checks.map(check => [
      styled("div", check.status === "fail" ? "failed" : "",
        `${labels[check.status]} ${check.status === "manual" && !check.reason ? "?" : check.score}/${check.max_score} ${check.title}`),
      check.status === "skip" && !check.message && styled("p", "muted", "It could not be judged, because of a failure above."),
      (check.status === "fail" || check.review || (check.status === "skip" && check.message)) &&
        element("pre", {}, check.detail && "In a hidden case:\n", messageOf(check))]),
    [...result.remarks ?? [], ...result.notes].map(note => styled("p", "muted", note))];
}

/** @param {Student} student @param {Assignment} assignment */
function decisionsView(student, assignment) {
  const rows = [assignment.id, ""].flatMap(id => decisionsOf(student.id, id).map(made =>
    element("li", {}, `${made.word} ${made.value}: `, made.unmet.map(item => `Not met: ${item}. `), `${made.reason} `,
      styled("small", "muted", made.when ? `${made.who}, ${made.when} ` : data.share ? "" : "not saved yet "),
      canMark && button("Revoke", () => decide(student.id, id, made.word, "none", addsUp(made) ? wordsOf(made) : "",
        { file: made.file, line: made.line })))));
  return (rows.length > 0 || isLive) && [element("h2", {}, "Decisions"), element("ul", {}, rows),
    isLive && decisionForm(student, assignment.id,
      ["score", "adjust", "attempt", "file", "attach", "extend", "handed-in", "excuse", "withdraw", "admit"])];
}

/** @param {string} id @param {string} assignmentId */
function studentView(id, assignmentId = "") {
  const student = findStudent(id);
  const assignment = student && (findAssignment(assignmentId) ??
    data.assignments.find(each => student.grades[each.id].result) ?? data.assignments[0]);
  if (!assignment) return null;
  const grade = student.grades[assignment.id];
  const files = [...grade.files].sort((one, other) => Number(one.code) - Number(other.code));
  desk.current = { student, assignment, attempt: countingAttempt(id, assignment.id), work: grade.work };
  return [
    element("h1", {}, element("bdi", {}, student.name ?? student.id), " ",
      student.name && student.name !== student.id && styled("bdi", "muted", student.id)),
    element("nav", {}, data.assignments.map(each => Object.assign(link(["student", id, each.id], each.id),
      { title: each.title, ariaCurrent: each === assignment ? "page" : null }))),
    styled("div", "columns",
      element("div", {}, files.length === 0 && element("p", {}, "There is no file to show."),
        files.map(file => fileView(student, assignment, file))),
      element("div", {}, canMark && grade.result && markingPanel(student, assignment),
        grade.result && checksView(grade.result), attemptsView(grade.attempts), handedInView(student),
        decisionsView(student, assignment))),
  ];
}
