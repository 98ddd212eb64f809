#include "widgets/notice_bar.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QPainter>

namespace benchlens {
namespace {

/// Painted, since a style sheet would keep its children from following the theme.
class WarningFrame : public QFrame
{
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), QColor(230, 159, 0, 45));
        painter.fillRect(QRect(0, 0, 3, height()), QColor(230, 159, 0));
    }
};

} // namespace

NoticeBar::NoticeBar()
    : m_lines(new QVBoxLayout(this))
{
    m_lines->setContentsMargins({});
    m_lines->setSpacing(2);
    hide();
}

void NoticeBar::setNotices(const std::vector<Notice>& notices)
{
    qDeleteAll(findChildren<QFrame*>(Qt::FindDirectChildrenOnly));
    QStringList remarks;
    QStringList warnings;
    QStringList machines;
    for (const Notice& notice : notices)
        (notice.kind == Notice::Kind::Remark    ? remarks
         : notice.kind == Notice::Kind::Warning ? warnings
                                                : machines)
            .append(notice.text);
    for (QStringList* texts : {&remarks, &warnings, &machines})
        texts->removeDuplicates();
    addLine(machines.join(u' '), Notice::Kind::Machines);
    addLine(warnings.join(u' '), Notice::Kind::Warning);
    addLine(remarks.join(u' '), Notice::Kind::Remark);
    setVisible(!notices.empty());
}

void NoticeBar::addLine(const QString& text, Notice::Kind kind)
{
    if (text.isEmpty())
        return;
    QFrame* line = kind == Notice::Kind::Remark ? new QFrame : new WarningFrame;
    auto* label = new QLabel(printable(elidedMiddle(text, 400)));
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    line->setLayout(rowOf({label}));
    line->layout()->setContentsMargins(6, 2, 2, 2);
    if (kind == Notice::Kind::Remark)
        label->setForegroundRole(QPalette::PlaceholderText);
    if (kind == Notice::Kind::Machines) {
        QToolButton* show = toolButton(Tr::tr("Show"), Tr::tr("See the differences on the Machines page"));
        connect(show, &QToolButton::clicked, this, &NoticeBar::machinesRequested);
        line->layout()->addWidget(show);
    }
    m_lines->addWidget(line);
}

} // namespace benchlens
