#include "jobs/probe_panel.h"

#include "base/text.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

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

Table queueTable(const std::vector<Entry>& entries)
{
    const ItemAccess of(entries);
    Table table{.rowCount = of.count(), .key = [](int row) { return asText(row); }};
    table.columns = {
        {Tr::tr("Job"), of(&Entry::title)},
        {Tr::tr("State"),
         of(stateText),
         [](int row) { return row; },
         of([](const Entry& entry) {
             return entry.failure ? Tone::Bad : entry.state == Entry::State::Done ? Tone::Good : Tone::Plain;
         }),
         {},
         true},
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
    jobs->setEmptyText(Tr::tr("Start a job from the Probe menu."));
    auto* progress = new QProgressBar;
    QToolButton* cancel = toolButton(
        Tr::tr("Cancel job"), Tr::tr("End the selected job, or else the running one; finished repetitions stay"));
    auto* left = new QWidget;
    auto* layout = new QVBoxLayout(left);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(jobs);
    layout->addLayout(rowOf({progress, cancel}));
    addWidget(left);
    addWidget(outputView(queue));
    setSizes({1000, 1200});

    const auto showEntries = [=, &queue] {
        const bool isBusy = queue.isBusy();
        jobs->setTable(queueTable(queue.entries()));
        progress->setVisible(isBusy);
        cancel->setVisible(isBusy);
    };
    connect(&queue, &ProbeQueue::entriesChanged, this, showEntries);
    connect(&queue, &ProbeQueue::progressed, this, [progress](double share, double secondsLeft) {
        progress->setValue(static_cast<int>(100 * share));
        progress->setFormat(secondsLeft < 0 ? QString("%p%")
                                            : Tr::tr("about %1 s left").arg(qRound64(std::ceil(secondsLeft))));
    });
    connect(cancel, &QToolButton::clicked, this, [jobs, &queue] {
        const std::vector<Entry>& entries = queue.entries();
        const int row = jobs->currentRow();
        const bool isChosen = row >= 0 && entries[row].state != Entry::State::Done;
        queue.cancel(isChosen ? row
                              : std::ranges::find(entries, Entry::State::Running, &Entry::state) - entries.begin());
    });
    showEntries();
}

} // namespace benchlens
