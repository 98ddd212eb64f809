#include "cli/measured_project.h"

#include <QFile>

namespace benchlens::test {

MeasuredProject::MeasuredProject()
{
    // The process id makes each run differ from the last.
    const QString script = R"sh(#!/bin/bash
echo "$BENCHMARK_FILTER" >> '%1'
[[ $(<speed) != broken ]] || exit 1
report() { [[ ! $1 =~ ${BENCHMARK_FILTER:-.} ]] || echo "entry { name: '$1' wall_time: $((${LUCK:-1} * $2)).000$$ }"; }
{ report '%2' "$(<speed)"; report BM_Hash 1; } > "$BENCHMARK_OUT"
)sh";
    QFile::setPermissions(scratch.write("repo/bench", script.arg(scratch.path("calls"), riskyName).toUtf8()),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    git(scratch, {"init", "--initial-branch=main"});
    while (main.size() < 8)
        main.append(commitSpeed("1"));
}

QString MeasuredProject::commitSpeed(const QString& seconds) const
{
    scratch.write("repo/speed", seconds.toUtf8());
    git(scratch, {"add", "bench", "speed"});
    git(scratch, {"commit", "--allow-empty", "-m", "Take " + seconds});
    return git(scratch, {"rev-parse", "HEAD"});
}

Outcome MeasuredProject::run(const QString& script) const
{
    return shell(scratch, "cd repo && " + script);
}

} // namespace benchlens::test
