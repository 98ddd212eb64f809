#include "panels/status_bar.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QAction>
#include <QProgressBar>

namespace benchlens {

StatusBar::StatusBar(Workspace& workspace, QAction* showProblems)
{
    auto* contents = new ElidedLabel;
    auto* progress = new QProgressBar;
    progress->setFixedWidth(220);
    progress->setFormat(Tr::tr("%v of %m files"));
    QToolButton* cancel = toolButton(Tr::tr("Cancel"), Tr::tr("Stop loading; what has been read stays"));
    QToolButton* problems = toolButton({}, Tr::tr("Show or hide the problems found while reading files"));
    cancel->setObjectName("cancel");
    problems->setObjectName("problems");
    problems->setAutoRaise(true);
    addWidget(contents, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress, cancel, problems})
        addPermanentWidget(widget);
    setSizeGripEnabled(false);

    const auto showContents = [=, &workspace] {
        const qsizetype passedOver = workspace.passedOver();
        contents->setFullText(joinedCaption(
            {workspace.listedRuns().empty()
                 ? QString()
                 : counted(std::ssize(workspace.listedRuns()), Tr::tr("run"), Tr::tr("runs")),
             passedOver > 0 ? counted(passedOver, Tr::tr("other file passed over"), Tr::tr("other files passed over"))
                            : QString()}));
        problems->setText(workspace.problems().empty() ? Tr::tr("No problems")
                                                       : Tr::tr("Problems (%1)").arg(workspace.problems().size()));
        progress->setVisible(workspace.loading().isBusy());
        cancel->setVisible(workspace.loading().isBusy());
    };
    connect(&workspace, &Workspace::runsChanged, this, showContents);
    connect(&workspace, &Workspace::problemsChanged, this, showContents);
    connect(&workspace.loading(), &LoadQueue::becameIdle, this, showContents);
    connect(&workspace.loading(), &LoadQueue::progressed, this, [=](int filesDone, int fileCount) {
        progress->setMaximum(fileCount);
        progress->setValue(filesDone);
        showContents();
    });
    connect(cancel, &QToolButton::clicked, &workspace.loading(), &LoadQueue::cancel);
    connect(problems, &QToolButton::clicked, showProblems, &QAction::trigger);
    showContents();
}

} // namespace benchlens
