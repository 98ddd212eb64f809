#include "window/main_window.h"

#include "base/text.h"
#include "history/history_page.h"
#include "icons.h"
#include "jobs/job_dialog.h"
#include "jobs/probe_panel.h"
#include "pages/compare_page.h"
#include "widgets/saving.h"

#include <QDir>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>

namespace benchlens {

#if BENCHLENS_HAS_PROBE

QList<QAction*> MainWindow::addProbeMenu()
{
    auto* panel = new ProbePanel(m_probe);
    m_jobs = addDock("Probe", Tr::tr("Jobs"), panel, Qt::BottomDockWidgetArea);
    const auto lastForms = std::make_shared<std::map<JobKind, JobForm>>();
    const auto ask = [this, lastForms](JobKind kind, const JobForm& given) {
        if (JobDialog dialog(kind, (*lastForms)[kind], given, this); dialog.exec() == QDialog::Accepted) {
            (*lastForms)[kind] = dialog.form();
            startJob(kind, dialog.form(), dialog.job());
        }
    };
    connect(m_history, &HistoryPage::bisectRequested, this,
            [ask](const JobForm& given) { ask(JobKind::Bisect, given); });
    connect(panel, &ProbePanel::openRequested, this, [this](const QString& folder) { open({folder}); });
    connect(panel, &ProbePanel::repeatRequested, this, [this, ask](const JobRecord& job) {
        try {
            if (!job.lacksSecrets)
                return startJob(job.kind, job.form, jobOf(job.kind, job.form));
        } catch (const ProbeError& error) {
            announce(this, error.message);
        }
        ask(job.kind, job.form);
    });
    connect(&m_probe, &ProbeQueue::entriesChanged, this, [this] { m_workspace.pauseWatching(m_probe.isBusy()); });
    connect(&m_probe, &ProbeQueue::resultsSaved, this, [this](const QString& folder) {
        if (!m_workspace.refresh(folder))
            open({folder});
        letProbeGoOnWhenIdle();
    });
    connect(&m_selection, &Selection::sidesChanged, m_compare,
            [this] { m_compare->offerMoreSamples(m_probe.jobBehind(m_selection.sides())); });
    connect(m_compare, &ComparePage::moreSamplesRequested, this, [this] {
        if (const ProbeQueue::Entry same = *m_probe.jobBehind(m_selection.sides()); same.job)
            startJob(same.kind, same.form, *same.job);
    });

    QMenu* menu = menuBar()->addMenu(Tr::tr("&Measure"));
    QAction* run = menu->addAction(themedIcon("run"), Tr::tr("&Run benchmarks…"), QKeySequence("Ctrl+R"), this,
                                   [ask] { ask(JobKind::Measure, {}); });
    menu->addAction(Tr::tr("Measure &commits…"), this, [ask] { ask(JobKind::Commits, {}); });
    menu->addAction(Tr::tr("&Bisect…"), this, [ask] { ask(JobKind::Bisect, {}); });
    m_jobs->toggleViewAction()->setText(Tr::tr("&Jobs and their output"));
    menu->addAction(m_jobs->toggleViewAction());
    return {run};
}

void MainWindow::startJob(JobKind kind, JobForm form, const AnyJob& job)
{
    // A later window may start in another folder.
    if (kind == JobKind::Measure && comparedIn(form) != "revisions")
        form["working_folder"] =
            QDir::cleanPath(QDir::current().absoluteFilePath(form["working_folder"].toString().trimmed()));
    m_jobs->show();
    resizeDocks({m_jobs}, {150}, Qt::Vertical);
    m_probe.add(kind, form, job);
}

void MainWindow::letProbeGoOnWhenIdle(bool wasIdle)
{
    // Idle at two looks in a row, since a page starts its work a moment after loading, and draws after that.
    constexpr int pause = 25;
    QTimer::singleShot(pause, this, [this, wasIdle] {
        const bool isIdle = !m_workspace.loading().isBusy() && !qobject_cast<Page*>(m_pages->currentWidget())->isBusy();
        if (isIdle && wasIdle)
            m_probe.goOn();
        else
            letProbeGoOnWhenIdle(isIdle);
    });
}

bool MainWindow::mayEndJobs()
{
    return !m_probe.isBusy() ||
           QMessageBox::question(this, Tr::tr("A job is running"),
                                 Tr::tr("End it and quit? Finished repetitions are kept.")) == QMessageBox::Yes;
}

#else

QList<QAction*> MainWindow::addProbeMenu()
{
    return {};
}

bool MainWindow::mayEndJobs()
{
    return true;
}

#endif

} // namespace benchlens
