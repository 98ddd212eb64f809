#include "panels/incomplete_bar.h"

#include "base/text.h"
#include "sources/files/load_queue.h"
#include "widgets/controls.h"
#include "widgets/notice_bar.h"

namespace benchlens {

IncompleteBar::IncompleteBar(LoadQueue& loading)
{
    auto* notice = new NoticeBar;
    QToolButton* resume = toolButton(Tr::tr("Resume loading"), Tr::tr("Read all the files of the cancelled load"));
    QHBoxLayout* row = rowOf({resume});
    row->insertWidget(0, notice, 1);
    row->setContentsMargins(4, 4, 4, 4);
    setLayout(row);
    hide();

    const auto showShortfall = [this, notice, &loading] {
        const QString shortfall = loading.shortfall();
        if (!shortfall.isEmpty())
            notice->setNotices({{Notice::Kind::Warning, shortfall}});
        setVisible(!shortfall.isEmpty());
    };
    connect(&loading, &LoadQueue::becameIdle, this, showShortfall);
    connect(&loading, &LoadQueue::progressed, this, showShortfall);
    connect(resume, &QToolButton::clicked, &loading, &LoadQueue::resume);
}

} // namespace benchlens
