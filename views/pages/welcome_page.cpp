#include "pages/welcome_page.h"

#include "base/text.h"
#include "probe/job_record.h"
#include "widgets/controls.h"

#include <QAction>
#include <QMenu>
#include <QPushButton>

namespace benchlens {

WelcomePage::WelcomePage(const QList<QAction*>& actions)
    : m_recentTitle(new QLabel(Tr::tr("Recent")))
    , m_recent(new QVBoxLayout)
{
    auto* title = new QLabel("Benchlens");
    QFont large = title->font();
    large.setPointSizeF(large.pointSizeF() * 2.4);
    title->setFont(large);
    auto* hint = new QLabel(Tr::tr("Drop benchmark results, XLA autotune files, tensors or a workspace here.\nTwo "
                                   "files or folders open side by side."));
    hint->setForegroundRole(QPalette::PlaceholderText);
    auto* buttons = new QHBoxLayout;
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->icon(), action->text().remove(u'&'));
        button->setMinimumSize(140, 34);
        button->setMenu(action->menu());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    auto* column = new QVBoxLayout;
    column->setSpacing(14);
    column->addStretch(2);
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/benchlens.svg").pixmap({52, 52}, devicePixelRatioF()));
    column->addLayout(rowOf({logo, title, nullptr}));
    column->addWidget(hint);
    column->addLayout(buttons);
    column->addLayout(m_recent);
    column->addStretch(3);
    m_recent->setSpacing(0);
    m_recent->addWidget(m_recentTitle);
    m_recentTitle->setForegroundRole(QPalette::PlaceholderText);
    m_recentTitle->setMargin(4);
    auto* centred = new QHBoxLayout(this);
    centred->addStretch();
    centred->addLayout(column);
    centred->addStretch();
}

void WelcomePage::setRecent(const QList<QStringList>& recent)
{
    m_recentTitle->setVisible(!recent.isEmpty());
    for (QToolButton* button : findChildren<QToolButton*>()) {
        button->hide();
        button->deleteLater();
    }
    for (const QStringList& paths : recent) {
        QToolButton* button = toolButton(recentLabel(paths), plainToolTip(paths.join(u'\n')));
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, paths] { emit openRequested(paths); });
        m_recent->addWidget(button);
    }
}

QString recentLabel(const QStringList& paths)
{
    QStringList ends;
    for (const QString& path : paths)
        ends.append(path.section(u'/', -2));
#if BENCHLENS_HAS_PROBE
    for (const JobRecord& job : finishedJobs()) {
        if (paths == QStringList(job.folder))
            ends = {Tr::tr("%1 (%2)").arg(job.title, job.started.toString("yyyy-MM-dd hh:mm"))};
    }
#endif
    return menuText(listed(ends, 2));
}

} // namespace benchlens
