#include "panels/finder_dialog.h"

#include "base/text.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QRegularExpression>
#include <QVBoxLayout>

namespace benchlens {
namespace {

struct Destination {
    QString name;
    QString kind;
    std::function<void()> go;
};

void addMenuActions(std::vector<Destination>& found, const QList<QAction*>& actions, const QString& path)
{
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible())
            continue;
        const QString name = path + action->iconText();
        if (action->menu())
            addMenuActions(found, action->menu()->actions(), name + " > ");
        else
            found.push_back({name,
                             joinedCaption({Tr::tr("action"), action->shortcut().toString(QKeySequence::NativeText)}),
                             [action] { action->trigger(); }});
    }
}

void addBenchmarksAndCommits(std::vector<Destination>& found, const Runs& runs, const FinderTargets& targets)
{
    QHash<Name, const RunPtr*> lastRuns;
    std::vector<Name> names;
    QMap<QString, Runs> commits;
    for (const RunPtr& run : runs) {
        for (const Benchmark& benchmark : run->measurements.benchmarks()) {
            if (!std::exchange(lastRuns[benchmark.name], &run))
                names.push_back(benchmark.name);
        }
        if (!run->commit.id.isEmpty())
            commits[run->commit.id].push_back(run);
    }
    for (const Name name : names)
        found.push_back({name.text(), Tr::tr("benchmark"),
                         [&targets, name, run = *lastRuns[name]] { targets.showBenchmark(name, run); }});
    for (const Runs& each : std::as_const(commits)) {
        const Commit& commit = each.front()->commit;
        found.push_back(
            {commit.id + "  " + commit.subject, Tr::tr("commit"), [&targets, each] { targets.showCommit(each); }});
    }
}

/// Typing stays in the box, while the arrow keys move in the list.
class FinderDialog : public QDialog
{
public:
    FinderDialog(QWidget* parent, const Table& table)
        : QDialog(parent)
        , m_list(new TableView(Tr::tr("Matches")))
    {
        setWindowTitle(Tr::tr("Find anything"));
        QLineEdit* box = filterBox(Tr::tr("An action, a benchmark or a commit"));
        m_list->setHeaderHidden(true); // which also gives the names all the spare width
        m_list->setTable(table);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setEmptyText(Tr::tr("No action, benchmark or commit matches."));
        m_list->selectRow(0);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(box);
        layout->addWidget(m_list);
        connect(box, &QLineEdit::textChanged, this, [this](const QString& text) {
            // The words may stand apart, as in "theme light".
            m_list->setFilter(text.simplified().contains(u' ')
                                  ? QRegularExpression::escape(text.simplified()).replace("\\ ", ".*")
                                  : text.trimmed());
            if (const std::vector<int> rows = m_list->tableModel().shownRows(); !rows.empty())
                m_list->selectRow(rows.front());
        });
        connect(box, &QLineEdit::returnPressed, this, [this] {
            if (chosenRow() >= 0)
                accept();
        });
        connect(m_list, &QTreeView::doubleClicked, this, &QDialog::accept);
        resize(700, 420);
    }

    int chosenRow() const { return m_list->currentRow(); }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (!QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(event->key()))
            return QDialog::keyPressEvent(event);
        static_cast<QObject*>(m_list)->event(event);
    }

private:
    TableView* m_list;
};

} // namespace

void findAnything(QMenuBar& menus, const Runs& runs, const FinderTargets& targets)
{
    std::vector<Destination> found;
    addMenuActions(found, menus.actions(), {});
    addBenchmarksAndCommits(found, runs, targets);
    const ItemAccess of(std::move(found));
    FinderDialog dialog(
        menus.window(),
        {of.count(), {{Tr::tr("Name"), of(&Destination::name)}, {Tr::tr("Kind"), of(&Destination::kind)}}});
    if (dialog.exec() == QDialog::Accepted && dialog.chosenRow() >= 0)
        of.items()[dialog.chosenRow()].go();
}

} // namespace benchlens
