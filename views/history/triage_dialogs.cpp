#include "history/triage_dialogs.h"

#include "base/text.h"
#include "items/event_text.h"
#include "widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>

namespace benchlens {

std::optional<Triage> askForTriage(QWidget* parent, const Event& event)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Triage"));
    auto* about = new ElidedLabel(QPalette::WindowText);
    about->setFullText(joinedCaption({event.id(), changeText(event), event.suspect().subject}));
    auto* state = new QComboBox;
    for (int place = 0; place < triageStateKeys().size(); ++place)
        state->addItem(textOf(static_cast<TriageState>(place)));
    const bool proposesFixed = event.hasRecovered() && !event.triage.isClosed();
    state->setCurrentIndex(static_cast<int>(proposesFixed ? TriageState::Fixed : event.triage.state));
    auto* effect = new ElidedLabel;
    const auto showEffect = [&] {
        effect->setFullText(proposesFixed && state->currentIndex() == static_cast<int>(TriageState::Fixed)
                                ? Tr::tr("Proposed, since the benchmarks have recovered.")
                            : Triage{static_cast<TriageState>(state->currentIndex())}.isClosed()
                                ? Tr::tr("The event is collapsed in the list, and fails no check.")
                                : Tr::tr("The event stays open."));
    };
    QObject::connect(state, &QComboBox::currentIndexChanged, &dialog, showEffect);
    showEffect();
    auto* note = new QLineEdit(event.triage.note);
    auto* owner = new QLineEdit(event.triage.owner);
    auto* link = new QLineEdit(event.triage.link);
    auto* form = new QFormLayout(&dialog);
    form->addRow(about);
    form->addRow(Tr::tr("&State"), state);
    form->addRow(QString(), effect);
    form->addRow(Tr::tr("&Note"), note);
    form->addRow(Tr::tr("O&wner"), owner);
    form->addRow(Tr::tr("&Link"), link);
    form->addRow(okAndCancel(dialog));
    dialog.resize(520, dialog.sizeHint().height());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return Triage{static_cast<TriageState>(state->currentIndex()), note->text().trimmed(), owner->text().trimmed(),
                  link->text().trimmed()};
}

void editBenchmarkRule(QWidget* parent, Selection& selection, const History& history, const QString& pattern)
{
    const BenchmarkRule old = selection.historyChoices().rules.value(pattern, {.isMuted = true});
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Rule for a benchmark"));
    auto* name = new QLineEdit(pattern);
    auto* matches = new ElidedLabel;
    auto* mutes = new QRadioButton(Tr::tr("&Mute: its events are collapsed in the list, and fail no check"));
    auto* hasThreshold = new QRadioButton(Tr::tr("Its own &threshold"));
    (old.isMuted ? mutes : hasThreshold)->setChecked(true);
    auto* threshold = new QDoubleSpinBox;
    threshold->setRange(0, 9999);
    threshold->setDecimals(1);
    threshold->setSuffix("%");
    threshold->setValue(100 * old.threshold.value_or(0.2));
    threshold->setAccessibleName(Tr::tr("Threshold"));
    threshold->setEnabled(!old.isMuted);
    auto* reason = new QLineEdit(old.reason);
    QDialogButtonBox* buttons = okAndCancel(dialog);
    auto* form = new QFormLayout(&dialog);
    form->addRow(Tr::tr("&Benchmark"), name);
    form->addRow(QString(), matches);
    form->addRow(QString(), mutes);
    form->addRow(QString(), rowOf({hasThreshold, threshold, nullptr}));
    form->addRow(Tr::tr("&Reason"), reason);
    form->addRow(buttons);

    QSet<Name> benchmarks;
    for (const Series& series : history.series)
        benchmarks.insert(series.benchmark);
    const auto countMatches = [&] {
        const QRegularExpression expression = wildcardExpression(name->text());
        const auto count =
            std::ranges::count_if(benchmarks, [&](Name each) { return each.text().contains(expression); });
        matches->setFullText(Tr::tr("Matches %1. A name such as sort also matches sort/8, and * matches any text.")
                                 .arg(counted(count, Tr::tr("benchmark"), Tr::tr("benchmarks"))));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(count > 0);
    };
    QObject::connect(name, &QLineEdit::textChanged, &dialog, countMatches);
    QObject::connect(hasThreshold, &QRadioButton::toggled, threshold, &QWidget::setEnabled);
    countMatches();
    (pattern.isEmpty() ? name : reason)->setFocus();
    dialog.resize(680, dialog.sizeHint().height());
    if (dialog.exec() != QDialog::Accepted)
        return;
    HistoryChoices choices = selection.historyChoices();
    choices.rules.remove(pattern);
    choices.rules.insert(name->text(), {mutes->isChecked(),
                                        mutes->isChecked() ? std::nullopt : std::optional(threshold->value() / 100),
                                        reason->text().trimmed()});
    selection.setHistoryChoices(choices);
}

} // namespace benchlens
