#pragma once

#include "query/check.h"
#include "workspace/selection.h"

namespace benchlens {

/// The call of the program that shows what a page shows.
class CommandLine
{
public:
    CommandLine(const Workspace& workspace, QStringList command);

    /// A path for each. The compared sides, and only those, can also be named by the saved workspace.
    CommandLine& sides(const std::vector<Side>& sides, bool areCompared = false);
    /// As few paths as hold just these runs.
    CommandLine& runs(const Runs& runs);
    CommandLine& everything();
    /// Names these paths with `--history`, or the saved workspace if only that can say all about them.
    CommandLine& history(const QStringList& paths, bool needsWorkspace);
    CommandLine& choices(const HistoryChoices& choices);

    /// Ignores an empty value.
    CommandLine& option(const QString& name, const QString& value);
    CommandLine& flag(const QString& name, bool isSet = true);
    CommandLine& metric(const MetricChoice& choice);
    CommandLine& filter(const QRegularExpression& pattern);
    CommandLine& settings(const MetricSettings& settings, const MetricChoice& shown);
    /// For what only a workspace file can say.
    CommandLine& needWorkspace(bool isNeeded = true);

    bool isPossible() const { return m_isPossible; }
    bool needsWorkspace() const { return m_needsWorkspace || m_historyIsWorkspace; }
    QStringList arguments(const QString& workspacePath) const;
    /// Quoted for a POSIX shell.
    QString text(const QString& workspacePath) const;

private:
    /// The file or folder that gives just these runs; empty if there is none.
    QString pathOf(const Runs& runs) const;
    /// False unless they were all read alike.
    bool takeReadOptions(const Runs& runs);

    const Workspace& m_workspace;
    QStringList m_command;
    QStringList m_paths;
    QStringList m_readOptions;
    QStringList m_options;
    bool m_isPossible = true;
    bool m_needsWorkspace = false;
    bool m_historyIsWorkspace = false;
};

/// `typedFilter` is the text in the page's filter box.
CommandLine commandLineOf(const CompareQuery& query, const MetricChoice& metric, const QString& typedFilter,
                          const Workspace& workspace);
CommandLine commandLineOf(const HistoryQuery& query, const QString& typedFilter, const Workspace& workspace);
CommandLine commandLineOf(const CheckQuery& query, const Workspace& workspace);

} // namespace benchlens
