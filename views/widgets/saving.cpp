#include "widgets/saving.h"

#include "results/text.h"
#include "workspace/output_file.h"

#include <QFileDialog>
#include <QMessageBox>

#include <algorithm>

namespace benchlens {

QString askWhereToSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types)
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
        return {};
    QString path = dialog.selectedFiles().front();
    if (suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
        return path;
    tellNotSaved(parent, {.path = path, .cause = phrase("the name must end in one of: %1", suffixes.join(", "))});
    return {};
}

void tellNotSaved(QWidget* parent, const Problem& problem)
{
    QMessageBox message(QMessageBox::Warning, phrase("Not saved"), printable(problem.describe()), QMessageBox::Ok,
                        parent);
    message.setTextFormat(Qt::PlainText);
    message.exec();
}

bool askAndSave(QWidget* parent, const QString& suggestedName, const std::vector<FileType>& types,
                const std::function<QByteArray(const QString& path)>& contentFor, const Runs& inputs)
{
    const QString path = askWhereToSave(parent, suggestedName, types);
    if (path.isEmpty())
        return false;
    const std::optional<Problem> problem = saveFile(path, contentFor(path), inputs);
    if (problem)
        tellNotSaved(parent, *problem);
    return !problem;
}

} // namespace benchlens
