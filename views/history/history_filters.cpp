#include "history/history_filters.h"

#include "base/text.h"

#include <QAbstractItemView>
#include <QFileDialog>

namespace benchlens {
namespace {

QComboBox* narrowBox(const QString& name, const QString& anyText)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    box->addItem(anyText, QString());
    return box;
}

/// The box is hidden where there is nothing to choose.
void offerIn(QComboBox* box, const QStringList& values, const QString& current)
{
    offerValues(*box, values, current);
    box->setVisible(box->count() > 2 || !current.isEmpty());
}

} // namespace

QStringList splitKeysOf(const Timeline& timeline)
{
    QHash<Name, QSet<QString>> values;
    for (const RunPtr& run : runsOf(timeline.commits)) {
        for (const Setting& setting : run->configuration.settings())
            values[setting.key].insert(setting.value);
    }
    QStringList keys;
    for (auto each = values.cbegin(); each != values.cend(); ++each) {
        if (each->size() > 1 && each->size() <= 50)
            keys.append(each.key().text());
    }
    keys.sort();
    return keys;
}

HistoryFilters::HistoryFilters(Selection& selection)
    : m_selection(selection)
    , m_state(narrowBox(Tr::tr("State of the events"), Tr::tr("Any state")))
    , m_since(filterBox(Tr::tr("Since…")))
    , m_variant(narrowBox(Tr::tr("Variant"), Tr::tr("All variants")))
    , m_machine(narrowBox(Tr::tr("Machine class"), Tr::tr("All machines")))
    , m_branch(narrowBox(Tr::tr("Branch to follow"), Tr::tr("Main line")))
    , m_split(narrowBox(Tr::tr("What splits the history into variants, such as one for each compiler"),
                        Tr::tr("Auto split")))
    , m_repository(
          toolButton(Tr::tr("Repository…"), Tr::tr("Order the commits by a git repository; click again to stop")))
{
    for (int state = 0; state < triageStateKeys().size(); ++state)
        m_state->addItem(textOf(static_cast<TriageState>(state)), triageStateKeys()[state]);
    widenList(*m_state);
    m_since->setToolTip(Tr::tr("Only from a day on, such as 2026-01-31, or after a commit or tag"));
    m_repository->setCheckable(true);
    setLayout(rowOf({m_state, m_since, m_variant, m_machine, m_branch, m_split, m_repository}));
    layout()->setContentsMargins({});

    for (QComboBox* box : {m_state, m_variant, m_machine})
        connect(box, &QComboBox::activated, this, &HistoryFilters::filterChanged);
    connect(m_since, &QLineEdit::textChanged, this, &HistoryFilters::filterChanged);
    connect(m_branch, &QComboBox::activated, this, [this] {
        editChoices([this](HistoryChoices& choices) { choices.branch = m_branch->currentData().toString(); });
    });
    connect(m_split, &QComboBox::activated, this, [this] {
        m_variant->setCurrentIndex(0); // their names are about to change
        m_machine->setCurrentIndex(0);
        editChoices([this](HistoryChoices& choices) { choices.splitBy = m_split->currentData().toStringList(); });
    });
    connect(m_repository, &QToolButton::clicked, this, [this](bool isWanted) {
        const QString folder =
            isWanted ? QFileDialog::getExistingDirectory(this, Tr::tr("Choose the git repository")) : QString();
        editChoices([&](HistoryChoices& choices) { choices.repository = folder; });
    });
}

void HistoryFilters::editChoices(const std::function<void(HistoryChoices&)>& edit)
{
    HistoryChoices choices = m_selection.historyChoices();
    edit(choices);
    m_selection.setHistoryChoices(choices);
}

void HistoryFilters::offer(const History& history, const QStringList& splitKeys)
{
    const HistoryChoices& choices = m_selection.historyChoices();
    QStringList variants;
    QStringList machines;
    for (const Track& track : history.tracks) {
        variants.append(track.variant);
        machines.append(track.machine);
    }
    QStringList branches;
    for (const TimelineCommit& commit : history.timeline.commits)
        branches.append(commit.branch);
    offerIn(m_variant, variants, m_variant->currentData().toString());
    offerIn(m_machine, machines, m_machine->currentData().toString());
    offerIn(m_branch, branches, choices.branch);

    m_split->clear();
    m_split->addItem(Tr::tr("Auto split"), QStringList());
    m_split->addItem(Tr::tr("By folder"), QStringList{"folder"});
    m_split->addItem(Tr::tr("No split"), QStringList{"none"});
    for (const QString& key : splitKeys)
        m_split->addItem(Tr::tr("By %1").arg(printable(key)), QStringList{key});
    if (m_split->findData(choices.splitBy) < 0)
        m_split->addItem(Tr::tr("By %1").arg(printable(choices.splitBy.join(", "))), choices.splitBy);
    m_split->setCurrentIndex(m_split->findData(choices.splitBy));
    widenList(*m_split);
    m_repository->setChecked(!choices.repository.isEmpty());
}

void HistoryFilters::bindView(const ViewBinding& bind, HistoryPageView& view) const
{
    bind(m_state, view.state);
    bind(m_since, view.since);
    bind(m_variant, view.variant);
    bind(m_machine, view.machine);
}

HistoryPageView HistoryFilters::chosen() const
{
    HistoryPageView view;
    bindView(ViewBinding(ViewBinding::Way::FromControls), view);
    view.since = view.since.trimmed();
    return view;
}

} // namespace benchlens
