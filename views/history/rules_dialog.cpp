#include "history/rules_dialog.h"

#include "base/text.h"
#include "history/triage_dialogs.h"
#include "widgets/controls.h"
#include "widgets/table_view.h"

#include <QPushButton>

#include <algorithm>

namespace benchlens {

RulesDialog::RulesDialog(Selection& selection, QWidget* parent)
    : QDialog(parent)
    , m_selection(selection)
    , m_table(new TableView(Tr::tr("Rules")))
    , m_join(new QPushButton(Tr::tr("&Accept the rename")))
    , m_edit(new QPushButton(Tr::tr("&Edit…")))
    , m_remove(new QPushButton(Tr::tr("&Remove")))
{
    setWindowTitle(Tr::tr("Rules of the history"));
    m_table->setEmptyText(Tr::tr("No benchmark is muted, has its own threshold, or was renamed."));
    auto* newRule = new QPushButton(Tr::tr("New &mute or threshold…"));
    auto* newJoin = new QPushButton(Tr::tr("&New rename…"));
    auto* close = new QPushButton(Tr::tr("Close"));
    close->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_table);
    layout->addLayout(rowOf({m_join, m_edit, m_remove, nullptr, newRule, newJoin, close}));
    resize(860, 380);

    connect(m_table, &TableView::selectedRowsChanged, this, &RulesDialog::enableButtons);
    connect(m_join, &QPushButton::clicked, this, &RulesDialog::joinSelected);
    connect(m_remove, &QPushButton::clicked, this, &RulesDialog::removeSelected);
    connect(m_edit, &QPushButton::clicked, this,
            [this] { editBenchmarkRule(this, m_selection, *m_review->history, selectedLines().front().subject); });
    connect(newRule, &QPushButton::clicked, this,
            [this] { editBenchmarkRule(this, m_selection, *m_review->history, {}); });
    connect(newJoin, &QPushButton::clicked, this, &RulesDialog::addJoin);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
}

void RulesDialog::setReview(const ReviewPtr& review)
{
    m_review = review;
    m_lines = ruleLinesOf(*review, m_selection.historyChoices(), false);
    m_table->setTable(rulesTable(m_lines));
}

std::vector<RuleLine> RulesDialog::selectedLines() const
{
    std::vector<RuleLine> lines;
    for (const int row : m_table->selectedRows())
        lines.push_back(m_lines[row]);
    return lines;
}

void RulesDialog::enableButtons()
{
    const std::vector<RuleLine> lines = selectedLines();
    const auto proposals = std::ranges::count(lines, RuleLine::Kind::Proposal, &RuleLine::kind);
    m_join->setEnabled(proposals > 0);
    m_edit->setEnabled(lines.size() == 1 && lines.front().kind == RuleLine::Kind::Benchmark);
    m_remove->setEnabled(proposals < std::ssize(lines));
}

void RulesDialog::joinSelected()
{
    HistoryChoices choices = m_selection.historyChoices();
    for (const RuleLine& line : selectedLines()) {
        if (line.kind == RuleLine::Kind::Proposal)
            choices.joins.push_back(m_review->proposals[line.place].rule);
    }
    m_selection.setHistoryChoices(choices);
    setReview(m_review);
}

void RulesDialog::addJoin()
{
    const QString question =
        Tr::tr("OLD = NEW, for a suite or a benchmark. * matches any text; use the same number of * on both sides.");
    for (std::optional<QString> text = QString(); (text = askForLine(this, Tr::tr("New rename"), question, *text));) {
        if (const std::optional<NameRule> rule = NameRule::parse(*text)) {
            HistoryChoices choices = m_selection.historyChoices();
            choices.joins.push_back(*rule);
            m_selection.setHistoryChoices(choices);
            return setReview(m_review);
        }
    }
}

void RulesDialog::removeSelected()
{
    SharedChoices choices = m_selection.choices();
    for (const RuleLine& line : selectedLines()) {
        if (line.kind == RuleLine::Kind::Benchmark)
            choices.history.rules.remove(line.subject);
        else if (line.kind == RuleLine::Kind::Join)
            std::erase_if(choices.history.joins, [&](const NameRule& join) { return join.text() == line.subject; });
        else if (line.kind == RuleLine::Kind::Unmatched)
            choices.annotations.forget(m_review->unmatched[line.place]);
    }
    m_selection.setChoices(choices);
    setReview(m_review);
}

} // namespace benchlens
