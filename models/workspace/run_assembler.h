#pragma once

#include "workspace/loading.h"

namespace benchlens {

/// Turns what files gave into named runs. The files of a folder must come together, since they may be one run.
class RunAssembler
{
public:
    RunAssembler(Loaded start, bool joinsNamedFiles);

    void add(const ListedFile& file, Reading reading);
    /// No more files of the current folder will come.
    void closeFolder();
    /// What is finished since the last call.
    Loaded take() { return std::exchange(m_loaded, {}); }

private:
    void addRun(Run run, const Root& root, int runsInFile);

    Loaded m_loaded;
    bool m_joinsNamedFiles;
    QString m_folder;
    Root m_folderRoot;
    std::vector<Run> m_entryFiles;
    std::vector<Run> m_cacheFiles;
    bool m_folderHasSummary = false;
    bool m_hasSeenCache = false;
};

} // namespace benchlens
