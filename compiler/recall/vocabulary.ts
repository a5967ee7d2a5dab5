/** Tags that say what sort of code a clause is about, and not which. A bank may replace them. */
export const GENERIC_TAGS = 'pcr io i18n request validation save-payload api-contract ui-interaction'.split(' ');

/** Words that most business software has, in both languages. A bank adds those of its own trade. */
export const SYNONYMS = `
  ratio percent percentage proportion 占比 百分比; contribution 贡献 贡献度; cut off cut-off cutoff;
  login sign-in logon 登录 登陆; logout sign-out 登出 退出登录; register registration sign-up 注册;
  password passphrase 密码 口令; account 账号 帐号 账户; session 会话; token jwt 令牌; secret credential api-key 密钥 凭证;
  permission privilege authorize authorise authorization authorisation 权限 鉴权 授权; role 角色; tenant 租户;
  admin administrator back-office 管理员; audit 审计; encrypt encryption 加密; signature 签名 验签;
  mask redact 脱敏 打码; privacy pii 隐私; consent opt-in; mfa two-factor 2fa 双因素; lock lockout 锁定;
  pay paid payment 支付 付款 付钱 付费; charge bill 扣款 扣费; refund reimburse 退款 退钱 退费; invoice 发票 开票;
  price pricing 价格 单价 售价; amount 金额; currency 币种 货币; tax vat 税率 税费 税额; balance 余额; wallet 钱包;
  withdraw withdrawal payout 提现; settle settlement 结算; reconcile reconciliation 对账; round 四舍五入 舍入 取整;
  subscription renewal 订阅 续费; discount 折扣 打折; coupon voucher 优惠券 券; promotion promo 促销;
  order 订单 单子; cart basket 购物车; checkout 结账; cancel cancellation 取消 撤销; product sku 商品;
  stock inventory 库存; warehouse 仓库; ship shipment delivery deliver dispatch 发货 配送 物流;
  carrier courier 快递 承运商; parcel 包裹; address 地址; member membership 会员;
  email mail e-mail 邮件 邮箱; sms 短信; notify notification 通知; push 推送; phone 手机号 电话;
  alert alarm remind reminder 告警 预警 提醒; toast popup 弹窗 弹出; error exception 错误 报错 异常;
  delete deletion erase destroy 删除 删掉; edit modify 编辑; save persist 保存; submit submission 提交;
  approve approval 审批 审核; validate validation verify verification 校验 验证; publish 发布 上架; archive 归档; draft 草稿;
  upload 上传; download 下载; export 导出; image photo picture 图片 照片; attachment 附件; search 搜索 检索;
  filter 筛选 过滤; sort rank 排序; pagination paginate 分页 翻页; chart 图表 折线图 柱状图 饼图; report 报表;
  duplicate twice dedupe 重复 两次 两遍 去重 防重; idempotent idempotency 幂等; retry 重试; timeout time-out 超时;
  expire expiry expiration 过期 到期 失效; throttle rate-limit 限流; quota 配额 额度; threshold 阈值 门槛;
  concurrent concurrency race 并发; transaction 事务; rollback 回滚; cache 缓存; queue 队列; webhook 回调;
  sync synchronize synchronise 同步; migration migrate 迁移; database db 数据库; log logger 日志;
  timezone utc 时区 时差; locale i18n translation 国际化 多语言; status state 状态; template 模板`
  .split(';')
  .map((group) => group.trim().split(' '));
