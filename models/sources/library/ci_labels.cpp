#include "sources/library/ci_labels.h"

#include "sources/library/library_runs.h"

#include <QRegularExpression>

namespace benchlens {

QString firstVariableOf(std::initializer_list<const char*> names)
{
    const auto* found =
        std::ranges::find_if(names, [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
    return found == names.end() ? QString() : qEnvironmentVariable(*found);
}

CiLabels CiLabels::ofThisJob()
{
    if (qEnvironmentVariable("GITHUB_EVENT_NAME") == "pull_request_target")
        return {}; // its variables name the base, whatever the job has checked out
    // GitHub, GitLab, Buildkite, CircleCI, Azure and Jenkins. A pull request's own branch goes before the job's ref.
    static const QRegularExpression number(R"(^(?:refs/pull/|.*/pull/)?(\d+)(?:/merge)?$)");
    const QString request = firstVariableOf({"CI_MERGE_REQUEST_IID", "BUILDKITE_PULL_REQUEST", "CIRCLE_PULL_REQUEST",
                                             "SYSTEM_PULLREQUEST_PULLREQUESTNUMBER", "CHANGE_ID", "GITHUB_REF"});
    return {firstVariableOf({"GITHUB_SHA", "CI_COMMIT_SHA", "BUILDKITE_COMMIT", "CIRCLE_SHA1", "BUILD_SOURCEVERSION",
                             "GIT_COMMIT"}),
            branchName(firstVariableOf({"GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME", "BUILDKITE_BRANCH",
                                        "CIRCLE_BRANCH", "SYSTEM_PULLREQUEST_SOURCEBRANCH", "BUILD_SOURCEBRANCH",
                                        "CHANGE_BRANCH", "GIT_BRANCH"})),
            number.match(request).captured(1)};
}

RunPtr CiLabels::appliedTo(const RunPtr& run) const
{
    static const QRegularExpression hash("(^|[^0-9a-z])(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{7,}($|[^0-9a-z])");
    const QString& own = run->commit.id;
    const QString& folder = run->origin.topName;
    const QString named = own.isEmpty() ? tags.value(folder) : own;
    const bool isOfAnother = named.isEmpty() ? folder.contains(hash) && !folder.contains(commit.left(7))
                                             : !commit.startsWith(named) && !named.startsWith(commit);
    if (commit.isEmpty() || isOfAnother || !run->isBenchmarkRun() || run->origin.isInLibrary)
        return run;
    auto labelled = std::make_shared<Run>(*run);
    labelled->commit.id = own.isEmpty() ? commit : own;
    labelled->commit.branch = run->commit.branch.isEmpty() ? branch : run->commit.branch;
    labelled->configuration.setIfGiven(pullRequestKey, pullRequest);
    return labelled;
}

} // namespace benchlens
