#pragma once

#include "sources/files/archive_reading.h"
#include "sources/files/loading.h"

#include <map>

namespace benchlens {

/// Turns what files gave into named runs. The files of a folder must come together, since they may be one run.
class RunAssembler
{
public:
    RunAssembler(Loaded start, bool joinsNamedFiles);

    /// `readings` are the file's own, or those of its members.
    void add(const ListedFile& file, std::vector<FileReading> readings);
    /// No more files will come.
    void finish();
    /// What is finished since the last call.
    Loaded take() { return std::exchange(m_loaded, {}); }

private:
    struct Archive {
        Root root;
        std::vector<FileReading> members;
    };

    void addFile(const ListedFile& file, Reading reading);
    void closeFolder();
    void addRun(Run run, const Root& root, int runsInFile);

    Loaded m_loaded;
    bool m_joinsNamedFiles;
    QString m_folder;
    Root m_folderRoot;
    std::map<QString, std::vector<Run>, std::greater<>> m_parts; ///< of the open folder, by kind
    std::vector<Archive> m_archives; ///< they wait until the files beside them are done, as folders do
    bool m_folderHasSummary = false;
    bool m_hasSeenCache = false;
};

} // namespace benchlens
