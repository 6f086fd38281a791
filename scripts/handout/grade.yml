# Grades each assignment that you have begun. Your instructor's own run is the grade of record.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Grade
        run: |
          sh grader/rpskit --version || sh scripts/setup.sh
          sh scripts/setup.sh frameworks
          begun=$(sh grader/rpskit list --begun)
          [ -n "$begun" ] || echo "No assignment has been begun yet." >>"$GITHUB_STEP_SUMMARY"
          status=0
          for id in $begun; do
            sh grader/grade --own-work --format github "$id" "starter/$id" || status=$?
          done
          exit "$status"
