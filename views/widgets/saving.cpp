#include "widgets/saving.h"

#include "results/text.h"
#include "workspace/output_file.h"

#include <QFileDialog>
#include <QMessageBox>

#include <algorithm>

namespace benchlens {

bool askAndSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types,
                const std::function<QByteArray(const QString& path)>& contentFor, const Runs& inputs)
{
    QStringList filters;
    QStringList suffixes;
    for (const FileType& type : types) {
        filters.append(type.title + " (*." + type.suffix + u')');
        suffixes.append(type.suffix);
    }
    QFileDialog dialog(parent, phrase("Save as"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixes.front());
    dialog.selectFile(suggestedName + u'.' + suffixes.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted)
        return false;

    const QString path = dialog.selectedFiles().front();
    const std::optional<Problem> problem =
        suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)
            ? saveFile(path, contentFor(path), inputs)
            : Problem{.path = path, .cause = phrase("the name must end in one of: %1", suffixes.join(", "))};
    if (problem) {
        QMessageBox message(QMessageBox::Warning, phrase("Not saved"), printable(problem->describe()), QMessageBox::Ok,
                            parent);
        message.setTextFormat(Qt::PlainText);
        message.exec();
    }
    return !problem;
}

} // namespace benchlens
