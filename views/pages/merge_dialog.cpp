#include "pages/merge_dialog.h"

#include "base/latest_job.h"
#include "base/text.h"
#include "formats/tuners/loading.h"
#include "sources/files/rereading.h"
#include "widgets/controls.h"
#include "widgets/saving.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>

namespace benchlens {
namespace {

QString reportOn(const OrProblem<Merged>& result)
{
    if (const auto* problem = std::get_if<Problem>(&result))
        return printable(problem->describe());
    const auto& merged = std::get<Merged>(result);
    QStringList lines = {merged.summary()};
    for (const MergeConflict& conflict : merged.conflicts)
        lines.append(printable(conflict.op + ": " + conflict.description));
    return lines.join("\n\n");
}

} // namespace

void mergeWithDialog(QWidget* parent, const Runs& runs)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Merge %1").arg(counted(std::ssize(runs), Tr::tr("file"), Tr::tr("files"))));
    dialog.resize(620, 380);
    auto* policy = new QComboBox;
    policy->addItems({Tr::tr("Stop"), Tr::tr("Keep the first"), Tr::tr("Keep the last"), Tr::tr("Keep the fastest")});
    auto* encoding = new QComboBox;
    encoding->addItems({Tr::tr("Text"), Tr::tr("Binary")});
    auto* device = new QLineEdit;
    device->setPlaceholderText(Tr::tr("Each entry keeps its own"));
    auto* report = new QPlainTextEdit;
    report->setAccessibleName(Tr::tr("What the merge gives"));
    report->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(&dialog);
    form->addRow(Tr::tr("On a &conflict"), policy);
    form->addRow(Tr::tr("&Encoding"), encoding);
    form->addRow(Tr::tr("&Device string"), device);
    form->addRow(report);
    form->addRow(buttons);

    encoding->setEnabled(!areTunableOpFiles(runs));
    device->setEnabled(!areTunableOpFiles(runs));

    QByteArray bytes;
    LatestJob<OrProblem<Merged>> job([&](const OrProblem<Merged>& result) {
        report->setPlainText(reportOn(result));
        bytes = std::holds_alternative<Merged>(result) ? std::get<Merged>(result).bytes : QByteArray();
        buttons->button(QDialogButtonBox::Save)->setEnabled(!bytes.isEmpty() && !job.isBusy());
    });
    const auto merge = [&] {
        buttons->button(QDialogButtonBox::Save)->setEnabled(false);
        const MergeOptions options{static_cast<MergeOptions::Policy>(policy->currentIndex()), device->text().trimmed(),
                                   encoding->currentIndex() == 0};
        job.request([runs, options] { return mergeTunings(runs, contentsOf, options); });
    };
    QObject::connect(policy, &QComboBox::currentIndexChanged, &dialog, merge);
    QObject::connect(encoding, &QComboBox::currentIndexChanged, &dialog, merge);
    QObject::connect(device, &QLineEdit::textChanged, &dialog, merge);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        const FileType type = areTunableOpFiles(runs)         ? FileType{"CSV", "csv"}
                              : encoding->currentIndex() == 0 ? FileType{Tr::tr("Text proto"), "textproto"}
                                                              : FileType{Tr::tr("Binary proto"), "pb"};
        if (askAndSave(&dialog, "merged", {type}, [&](const QString&) { return bytes; }))
            dialog.accept();
    });
    merge();
    dialog.exec();
}

} // namespace benchlens
