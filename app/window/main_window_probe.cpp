#include "window/main_window.h"

#include "base/text.h"
#include "history/history_page.h"
#include "icons.h"
#include "jobs/job_dialog.h"
#include "jobs/probe_panel.h"
#include "pages/compare_page.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>

namespace benchlens {

#if BENCHLENS_HAS_PROBE

QList<QAction*> MainWindow::addProbeMenu()
{
    m_jobs = addDock("Probe", Tr::tr("Probe"), new ProbePanel(m_probe), Qt::BottomDockWidgetArea);
    const auto start = [this](const AnyJob& job) {
        m_jobs->show();
        resizeDocks({m_jobs}, {140}, Qt::Vertical);
        m_probe.add(job);
    };
    const auto lastForms = std::make_shared<std::map<JobDialog::Kind, JobForm>>();
    const auto ask = [this, start, lastForms](JobDialog::Kind kind, const JobForm& given) {
        if (JobDialog dialog(kind, (*lastForms)[kind], given, this); dialog.exec() == QDialog::Accepted) {
            (*lastForms)[kind] = dialog.form();
            start(dialog.job());
        }
    };
    connect(m_history, &HistoryPage::bisectRequested, this,
            [ask](const JobForm& given) { ask(JobDialog::Kind::Bisect, given); });
    connect(&m_probe, &ProbeQueue::resultsSaved, this, [this](const QStringList& folders) {
        // The built-in suite's output says nothing that its results do not, and they need the room.
        const ProbeQueue::Entry& last = m_probe.entries().back();
        const auto* job = std::get_if<ProbeJob>(&last.job);
        if (!last.failure && job && job->launch.command.isEmpty())
            m_jobs->hide();
        open(folders);
    });
    connect(&m_selection, &Selection::sidesChanged, m_compare,
            [this] { m_compare->offerMoreSamples(m_probe.jobBehind(m_selection.sides()).has_value()); });
    connect(m_compare, &ComparePage::moreSamplesRequested, this,
            [this, start] { start(*m_probe.jobBehind(m_selection.sides())); });

    QMenu* menu = menuBar()->addMenu(Tr::tr("&Probe"));
    QAction* run = menu->addAction(themedIcon("run"), Tr::tr("&Run benchmarks…"), QKeySequence("Ctrl+R"), this,
                                   [ask] { ask(JobDialog::Kind::Measure, {}); });
    menu->addAction(Tr::tr("Measure &commits…"), this, [ask] { ask(JobDialog::Kind::Commits, {}); });
    menu->addAction(Tr::tr("&Bisect…"), this, [ask] { ask(JobDialog::Kind::Bisect, {}); });
    m_jobs->toggleViewAction()->setText(Tr::tr("&Jobs and their output"));
    menu->addAction(m_jobs->toggleViewAction());
    return {run};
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
