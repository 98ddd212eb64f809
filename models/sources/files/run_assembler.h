#pragma once

#include "sources/files/archive_reading.h"
#include "sources/files/loading.h"
#include "sources/files/restatements.h"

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

    /// A run that waits until all others are known.
    struct Waiting {
        Run run;
        Root root;
        int runsInFile;
        Reading::Role role;
    };

    struct Tree {
        Root root;
        std::map<QString, std::vector<Run>> parts; ///< by Origin::part
    };

    void closeArchives();
    void passOver(const ListedFile& file, const Reading& reading);
    void closeTrees();
    void addWaiting();
    void addFile(const ListedFile& file, Reading reading);
    void closeFolder();
    void addJoined(const std::vector<Run>& parts, const Root& root, int runCount,
                   const std::function<void(Run&)>& adjust = {});
    void addRun(Run run, const Root& root, int runsInFile);

    Loaded m_loaded;
    bool m_joinsNamedFiles;
    QString m_folder;
    Root m_folderRoot;
    std::map<QString, std::vector<Run>, std::greater<>> m_parts; ///< of the open folder, by kind
    std::vector<Archive> m_archives; ///< they wait until the files beside them are done, as folders do
    std::map<QString, Tree> m_trees; ///< by path
    std::vector<Waiting> m_waiting;
    KnownRuns m_known;
    QSet<QString> m_notedCauses;
    bool m_folderHasSummary = false;
    bool m_hasSeenCache = false;
};

} // namespace benchlens
