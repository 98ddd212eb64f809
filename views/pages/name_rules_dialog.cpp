#include "pages/name_rules_dialog.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace benchlens {

bool editNameRules(QWidget* parent, CompareChoices& choices)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Renames"));
    auto* pairing = new QLineEdit(choices.names.pairing ? choices.names.pairing->text() : QString());
    pairing->setPlaceholderText("BM_Old/* = BM_New/*");
    auto* renames = new QPlainTextEdit;
    renames->setPlaceholderText("BM_Before/* = BM_After/*");
    pairing->setAccessibleName(Tr::tr("Benchmarks to compare within the run"));
    renames->setAccessibleName(Tr::tr("Renamed benchmarks"));
    renames->setTabChangesFocus(true);
    for (const NameRule& rule : choices.names.renames)
        renames->appendPlainText(rule.text());
    auto* fault = new ElidedLabel(QPalette::WindowText);
    QDialogButtonBox* buttons = okAndCancel(dialog);

    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(new QLabel(Tr::tr("Compare benchmarks with each other, within the selected run:")));
    layout->addWidget(pairing);
    layout->addSpacing(8);
    layout->addWidget(
        new QLabel(Tr::tr("Or follow benchmarks that were renamed between the sides, one rule on each line:")));
    layout->addWidget(renames);
    layout->addWidget(fault);
    layout->addWidget(buttons);

    CompareChoices edited = choices;
    const auto readRules = [&] {
        QString wrongRule;
        const auto parse = [&](const QString& text) {
            std::optional<NameRule> rule = NameRule::parse(text);
            if (!rule && !text.trimmed().isEmpty())
                wrongRule = text;
            return rule;
        };
        edited.names.pairing = parse(pairing->text());
        edited.names.renames.clear();
        for (const QString& line : renames->toPlainText().split(u'\n')) {
            if (const std::optional<NameRule> rule = parse(line))
                edited.names.renames.push_back(*rule);
        }
        renames->setEnabled(!edited.names.pairing);
        fault->setFullText(wrongRule.isEmpty()
                               ? QString()
                               : Tr::tr("Write OLD = NEW, with as many * on each side: %1").arg(wrongRule));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(wrongRule.isEmpty());
    };
    QObject::connect(pairing, &QLineEdit::textChanged, &dialog, readRules);
    QObject::connect(renames, &QPlainTextEdit::textChanged, &dialog, readRules);
    readRules();
    if (dialog.exec() != QDialog::Accepted)
        return false;
    choices = edited;
    return true;
}

} // namespace benchlens
