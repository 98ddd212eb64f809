# Records the default branch's benchmarks, and judges each merge request by them.
# Add this to .gitlab-ci.yml, and copy benchlens-ci to ci/. Set the variables BENCHLENS_ARCHIVE and BENCH_TOKEN, a
# masked project access token with the scopes api and write_repository.
.benchmarks:
  image: debian:13
  variables:
    GIT_DEPTH: 0
    BENCH_BUILD: make bench
    BENCH_COMMAND: ./bench
    BENCH_MAIN: $CI_DEFAULT_BRANCH
  before_script:
    - apt-get update && apt-get install --yes git curl ca-certificates build-essential
    - ci/benchlens-ci install
    - git fetch origin "+refs/heads/$BENCH_MAIN:refs/remotes/origin/$BENCH_MAIN"

record-benchmarks:
  extends: .benchmarks
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - export BENCH_RESULTS_REMOTE="$CI_SERVER_PROTOCOL://job:$BENCH_TOKEN@$CI_SERVER_HOST:$CI_SERVER_PORT/$CI_PROJECT_PATH.git"
    - ci/benchlens-ci record

gate-benchmarks:
  extends: .benchmarks
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - ci/benchlens-ci gate # or turns, which needs no history
  after_script:
    - ci/benchlens-ci comment
  artifacts:
    when: always
    paths: [benchmarks.md]
