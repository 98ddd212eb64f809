#include "jobs/probe_panel.h"

#include "base/text.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include <QFileInfo>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QProgressBar>

#include <algorithm>

namespace benchlens {
namespace {

using Entry = ProbeQueue::Entry;

QString stateText(const Entry& entry)
{
    constexpr std::array failures = {QT_TRANSLATE_NOOP("Tr", "not started"), QT_TRANSLATE_NOOP("Tr", "failed"),
                                     QT_TRANSLATE_NOOP("Tr", "crashed"),     QT_TRANSLATE_NOOP("Tr", "timed out"),
                                     QT_TRANSLATE_NOOP("Tr", "cancelled"),   QT_TRANSLATE_NOOP("Tr", "bad results"),
                                     QT_TRANSLATE_NOOP("Tr", "not possible")};
    constexpr std::array states = {QT_TRANSLATE_NOOP("Tr", "waiting"), QT_TRANSLATE_NOOP("Tr", "running"),
                                   QT_TRANSLATE_NOOP("Tr", "done")};
    return Tr::tr(entry.failure ? failures.at(static_cast<size_t>(*entry.failure))
                                : states.at(static_cast<size_t>(entry.state)));
}

/// The newest first.
Table queueTable(const std::vector<Entry>& entries)
{
    const ItemAccess of(std::vector(entries.rbegin(), entries.rend()));
    Table table{.rowCount = of.count(), .key = [count = of.count()](int row) { return asText(count - row); }};
    table.columns = {
        {Tr::tr("Job"), of(&Entry::title)},
        {Tr::tr("Started"),
         of([](const Entry& entry) {
             return entry.started.toString(entry.started.date() == QDate::currentDate() ? "hh:mm" : "yyyy-MM-dd");
         }),
         [](int row) { return -row; },
         {},
         {},
         true},
        {Tr::tr("State"), of(stateText), {}, of([](const Entry& entry) {
             return entry.failure ? Tone::Bad : entry.state == Entry::State::Done ? Tone::Good : Tone::Plain;
         })},
        {Tr::tr("Outcome"), of(&Entry::outcome)}};
    return table;
}

/// Without colour codes, and with the other control characters made visible.
QString plainOutput(QString text)
{
    static const QRegularExpression colours(R"(\x1b\[[\d;]*[mK]|\r)");
    QStringList lines = text.remove(colours).replace(u'\t', "    ").split(u'\n');
    std::ranges::transform(lines, lines.begin(), printable);
    return lines.join(u'\n');
}

QPlainTextEdit* outputView(const ProbeQueue& queue)
{
    auto* output = new QPlainTextEdit;
    output->setAccessibleName(Tr::tr("Output"));
    output->setReadOnly(true);
    output->setUndoRedoEnabled(false);
    output->setMaximumBlockCount(1000);
    output->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    QObject::connect(&queue, &ProbeQueue::outputArrived, output, [output](const QString& text) {
        output->moveCursor(QTextCursor::End);
        // A line without end would escape the limit on lines.
        output->insertPlainText((output->textCursor().positionInBlock() > 1000 ? "\n" : "") + plainOutput(text));
        output->ensureCursorVisible();
    });
    return output;
}

} // namespace

ProbePanel::ProbePanel(ProbeQueue& queue)
{
    auto* jobs = new TableView(Tr::tr("Jobs"));
    jobs->setEmptyText(Tr::tr("Start a job from the Measure menu."));
    auto* progress = new QProgressBar;
    progress->setAccessibleName(Tr::tr("Progress"));
    QToolButton* cancel = toolButton(
        Tr::tr("Cancel job"), Tr::tr("End the selected job, or else the running one; finished repetitions stay"));
    QToolButton* open =
        toolButton(Tr::tr("Open results"), Tr::tr("Show what the selected job, or else the newest, measured"));
    QToolButton* repeat =
        toolButton(Tr::tr("Repeat"), Tr::tr("Run the selected job, or else the newest, again into a new folder"));
    QPlainTextEdit* output = outputView(queue);
    auto* left = new QWidget;
    auto* layout = new QVBoxLayout(left);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(jobs);
    QHBoxLayout* buttons = rowOf({open, repeat, cancel, nullptr});
    buttons->insertWidget(3, progress, 1);
    layout->addLayout(buttons);
    addWidget(left);
    addWidget(output);
    setSizes({1600, 1000});

    const auto placeOfChosen = [jobs, &queue] { return queue.entries().size() - 1 - std::max(0, jobs->currentRow()); };
    const auto enableButtons = [=, &queue] {
        const Entry* chosen = queue.entries().empty() ? nullptr : &queue.entries()[placeOfChosen()];
        open->setEnabled(chosen && !chosen->folder.isEmpty() && QFileInfo::exists(chosen->folder));
        repeat->setEnabled(chosen);
        // The table has one line for an outcome, and a bisection's is several sentences.
        output->setPlaceholderText(chosen ? printable(chosen->outcome) : QString());
        progress->setVisible(queue.isBusy());
        cancel->setVisible(queue.isBusy());
    };
    connect(&queue, &ProbeQueue::entriesChanged, this, [jobs, &queue] { jobs->setTable(queueTable(queue.entries())); });
    connect(jobs, &TableView::selectedRowsChanged, this, enableButtons);
    connect(&queue, &ProbeQueue::progressed, this, [progress](double share, double secondsLeft) {
        progress->setValue(static_cast<int>(100 * share));
        progress->setFormat(secondsLeft < 0 ? QString("%p%")
                                            : Tr::tr("about %1 s left").arg(qRound64(std::ceil(secondsLeft))));
    });
    connect(cancel, &QToolButton::clicked, this, [=, &queue] {
        const std::vector<Entry>& entries = queue.entries();
        const bool isChosen = jobs->currentRow() >= 0 && entries[placeOfChosen()].state != Entry::State::Done;
        queue.cancel(isChosen ? placeOfChosen()
                              : std::ranges::find(entries, Entry::State::Running, &Entry::state) - entries.begin());
    });
    connect(open, &QToolButton::clicked, this,
            [=, this, &queue] { emit openRequested(queue.entries()[placeOfChosen()].folder); });
    connect(jobs, &TableView::activated, open, &QToolButton::click);
    connect(repeat, &QToolButton::clicked, this, [=, this, &queue] {
        const JobRecord chosen = queue.entries()[placeOfChosen()];
        jobs->clearSelection();
        emit repeatRequested(chosen);
    });
    jobs->setTable(queueTable(queue.entries()));
}

} // namespace benchlens
