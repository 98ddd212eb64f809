#include "pages/verdict_bar.h"

#include "base/text.h"
#include "items/tables/comparison_table.h"
#include "theme.h"
#include "widgets/controls.h"

#include <QEvent>

#include <algorithm>

namespace benchlens {

namespace {

/// Empty where the word says it.
QString meaningOf(Verdict verdict)
{
    if (verdict == Verdict::Unsure)
        return Tr::tr("The change is beyond the threshold, but may be noise.");
    if (verdict == Verdict::Inconclusive)
        return Tr::tr("The change is within the threshold, but the noise could hide a large one.");
    return verdict == Verdict::Same ? Tr::tr("The change is within the threshold.") : QString();
}

} // namespace

VerdictBar::VerdictBar()
    : m_mean(new ElidedLabel(QPalette::WindowText))
{
    QHBoxLayout* row = rowOf({});
    row->setContentsMargins({});
    setLayout(row);
    for (const Verdict verdict : allVerdicts) {
        QToolButton* button =
            toolButton({}, (meaningOf(verdict) + u' ' + Tr::tr("Click to show only these rows.")).trimmed());
        button->setObjectName(verdictKey(verdict));
        button->setCheckable(true);
        connect(button, &QToolButton::clicked, this, &VerdictBar::choiceChanged);
        row->addWidget(button);
        button->hide();
        m_buttons[verdict] = button;
    }
    m_mean->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    row->addWidget(m_mean, 1);
    colourButtons();
}

void VerdictBar::setCounts(const std::map<Verdict, int>& counts, const QString& meanText)
{
    for (const auto& [verdict, button] : m_buttons) {
        const int count = counts.contains(verdict) ? counts.at(verdict) : 0;
        button->setText(counted(count, Tr::tr(verdictKey(verdict)), Tr::tr(verdictKey(verdict))));
        button->setAccessibleName(button->text());
        button->setVisible(count > 0 || button->isChecked());
    }
    m_mean->setFullText(meanText);
}

std::set<Verdict> VerdictBar::chosen() const
{
    std::set<Verdict> verdicts;
    for (const auto& [verdict, button] : m_buttons) {
        if (button->isChecked())
            verdicts.insert(verdict);
    }
    return verdicts;
}

void VerdictBar::choose(const std::set<Verdict>& verdicts)
{
    for (const auto& [verdict, button] : m_buttons)
        button->setChecked(verdicts.contains(verdict));
}

void VerdictBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        colourButtons();
}

void VerdictBar::colourButtons()
{
    const Theme theme = Theme::of(palette());
    for (const auto& [verdict, button] : m_buttons) {
        const QColor colour = theme.colourOf(toneOf(verdict));
        button->setStyleSheet(
            QString(
                "QToolButton { color: %1; background: %2; border: 1px solid %2; border-radius: 9px; padding: 1px 5px; }"
                "QToolButton:hover, QToolButton:focus { border-color: %1; }"
                "QToolButton:checked { color: %3; background: %1; }")
                .arg(colour.name(), translucent(colour, 0.12F).name(QColor::HexArgb), theme.ground().name()));
    }
}

} // namespace benchlens
