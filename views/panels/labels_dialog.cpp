#include "panels/labels_dialog.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QDialogButtonBox>
#include <QFormLayout>

namespace benchlens {

std::optional<RunLabels> askForLabels(QWidget* parent, const QStringList& paths, const RunLabels& labels)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Commit, branch and variant"));
    auto* layout = new QFormLayout(&dialog);
    layout->addRow(new QLabel(Tr::tr("These apply to %1, where the file records none.")
                                  .arg(counted(paths.size(), Tr::tr("selected file"), Tr::tr("selected files")))));
    const auto addField = [&](const QString& label, const QString& text, const QString& example) {
        auto* edit = new QLineEdit(text);
        edit->setPlaceholderText(example);
        layout->addRow(label, edit);
        return edit;
    };
    const QLineEdit* commit = addField(Tr::tr("&Commit"), labels.commit, Tr::tr("A hash, a tag or a number"));
    const QLineEdit* branch = addField(Tr::tr("&Branch"), labels.branch, {});
    const QLineEdit* variant = addField(Tr::tr("&Variant"), labels.variant, Tr::tr("A set-up, such as a compiler"));
    layout->addRow(okAndCancel(dialog));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return RunLabels{commit->text().trimmed(), branch->text().trimmed(), variant->text().trimmed()};
}

} // namespace benchlens
