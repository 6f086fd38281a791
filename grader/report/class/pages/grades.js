// Questions about students, their grades and their files.

/** @param {string} id */
const findStudent = id => data.students.find(student => student.id === id);

/** @param {string} id */
const findAssignment = id => data.assignments.find(assignment => assignment.id === id);

/** @param {Grade} grade */
const checksOf = grade => grade.result && !grade.result.excused ? grade.result.checks : [];

/** @param {Grade} grade */
const failuresOf = grade => checksOf(grade).filter(check => check.status === "fail");

/** @param {Check} check */
const messageOf = check => check.detail ?? check.message ?? "";

/** @param {Check} check */
const differenceOf = check => messageOf(check).split("\n").map(line => line.trim())
  .filter(line => /^(expected|yours)\b/.test(line)).map(line => line.replace(/\s\s+/, " ")).join("  |  ");

/** @param {string} id @param {string} assignment */
const countingAttempt = (id, assignment) =>
  findStudent(id)?.grades[assignment]?.attempts.find(each => each.counts)?.number ?? "";

/** @param {Student} student @param {Assignment} assignment */
const hasWork = (student, assignment) => student.grades[assignment.id].result;

/** @param {Student} student @param {Assignment} assignment */
const speaksForGroup = (student, assignment) => (student.grades[assignment.id].members[0] ?? student.id) === student.id;

/**
 * The checks still to mark, as grade_awaits_mark has them, less the marks that are being saved.
 * @param {Student} student @param {Assignment} assignment
 */
function unmarked(student, assignment) {
  const grade = student.grades[assignment.id];
  const isTakenIn = grade.result?.adjusted && grade.result.max_score >= assignment.most;
  return checksOf(grade).length === 0 || !grade.work || isTakenIn ? [] :
    assignment.manual.filter(check => !inForce(student.id, assignment.id, check.id));
}

/** @param {WorkFile} file One that is code. */
const sourceOf = file => data.sources[present(file.hash)];

/** @param {WorkFile[]} files */
const linesOf = files =>
  files.filter(file => file.code).flatMap(file => sourceOf(file).split("\n"));
