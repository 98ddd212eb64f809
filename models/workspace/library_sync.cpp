#include "workspace/library_sync.h"

#include "workspace/library_work.h"

namespace benchlens {
namespace {

constexpr int pollPause = 2000;

/// What changed from `before` to `after`, done to `target` too. Where the two conflict, the change wins.
SavedWork withChanges(const SavedWork& before, const SavedWork& after, const SavedWork& target)
{
    return mergeWork(before, after, target, {}).work;
}

} // namespace

LibrarySync::LibrarySync(Workspace& workspace, Selection& selection)
    : m_workspace(workspace)
    , m_selection(selection)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &LibrarySync::exchange);
    connect(&workspace, &Workspace::sourcesChanged, this, &LibrarySync::followSources);
    connect(&workspace, &Workspace::cleared, this, &LibrarySync::followSources);
    connect(&workspace.loading(), &LoadQueue::becameIdle, this, &LibrarySync::followSources);
    for (const auto signal :
         {&Selection::annotationsChanged, &Selection::historyChoicesChanged, &Selection::compareChoicesChanged})
        connect(&selection, signal, this, [this] { m_timer.start(0); });
}

SavedWork LibrarySync::own() const
{
    return sharedPartOf({m_selection.choices()});
}

/// Trying a threshold or a split in one's own window must not change the team's gate.
SavedWork LibrarySync::changesToSave() const
{
    SavedWork now = own();
    now.metrics = m_ownBefore.metrics;
    now.history.splitBy = m_ownBefore.history.splitBy;
    return now;
}

bool LibrarySync::hasUnsaved() const
{
    return !m_location.isEmpty() && (m_movesOwnIn || sharedContentOf(changesToSave()) != sharedContentOf(m_ownBefore));
}

void LibrarySync::leaveOutSaved(SavedWork& work) const
{
    if (m_location.isEmpty())
        return;
    SavedWork rest = withChanges(m_theirs, sharedPartOf(work), {});
    rest.metrics = work.metrics == m_theirs.metrics ? MetricSettings() : work.metrics;
    takeSharedPart(rest, work);
}

void LibrarySync::moveOwnTriageIn()
{
    m_movesOwnIn = true;
    m_timer.start(0);
}

void LibrarySync::resolve(const Resolutions& resolutions)
{
    m_resolutions.insert(resolutions);
    m_awaitsAnswer = false;
    m_timer.start(0);
}

void LibrarySync::followSources()
{
    const QString location = libraryAmong(m_workspace.sources());
    if (location == m_location)
        return;
    m_location = location;
    m_theirs = {};
    m_ownBefore = own();
    m_resolutions.clear();
    m_lastFault.clear();
    m_awaitsAnswer = m_movesOwnIn = false;
    m_timer.start(0);
}

void LibrarySync::exchange()
{
    if (m_location.isEmpty() || m_job.isBusy() || m_awaitsAnswer)
        return;
    const SavedWork mine = m_movesOwnIn ? own() : withChanges(m_ownBefore, changesToSave(), m_theirs);
    m_job.request([start = Exchange{.location = m_location, .sent = own(), .wasMovedIn = m_movesOwnIn}, base = m_theirs,
                   mine, saves = hasUnsaved(), resolutions = m_resolutions,
                   open = m_movesOwnIn ? m_workspace.runs() : Runs()] {
        Exchange done = start;
        try {
            SavedWork wanted = mine;
            moveExclusionsInto(done.location, open, wanted);
            const auto merge = [&](SavedWork& current) {
                MergedWork merged = mergeWork(base, wanted, sharedPartOf(current), resolutions);
                done.conflicts = merged.conflicts;
                if (merged.conflicts.empty())
                    takeSharedPart(merged.work, current);
            };
            if (saves)
                editLibraryWork(done.location, merge);
            done.theirs = sharedPartOf(readLibraryWork(done.location));
        } catch (const LibraryError& error) {
            done.problem = error.problem;
            if (saves)
                done.problem = {Problem::Kind::Unwritten, error.problem.path,
                                Tr::tr("your triage is not saved in it: %1").arg(error.problem.cause)};
        }
        return done;
    });
}

void LibrarySync::finish(const Exchange& done)
{
    m_timer.start(done.location == m_location ? pollPause : 0);
    if (done.location != m_location)
        return;
    if (done.problem) {
        if (std::exchange(m_lastFault, done.problem->cause) != done.problem->cause)
            m_workspace.report({*done.problem});
    } else if (!done.conflicts.empty()) {
        m_awaitsAnswer = true;
        emit conflicted(done.conflicts);
    } else if (hasUnsaved() || !m_isEditing()) {
        // The library's values replace the window's older ones. Edits that the user made meanwhile replace both.
        SavedWork sent = done.sent;
        const SavedWork before = withChanges(m_theirs, done.theirs, sent);
        const SavedWork saved = m_resolutions.isEmpty()
                                    ? before
                                    : withChanges(withChanges(m_ownBefore, sent, m_theirs), done.theirs, before);
        const SavedWork now = withChanges(sent, own(), saved);
        m_theirs = done.theirs;
        m_ownBefore = saved;
        m_movesOwnIn &= !done.wasMovedIn;
        m_resolutions.clear();
        m_lastFault.clear();
        if (sharedContentOf(now) != sharedContentOf(own())) {
            SharedChoices choices = m_selection.choices();
            takeSharedPart(now, choices);
            m_selection.setChoices(choices);
        }
        m_timer.start(hasUnsaved() ? 0 : pollPause);
    }
    emit synced();
}

} // namespace benchlens
