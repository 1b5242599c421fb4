// What a supervisor should do about each kind of alert.
import { t } from "../lib/words.js";

export const TO_DO = {
  cash_log: t("Get the player’s number, and enter the cash in the transaction log."),
  cash_report: t("Get the player’s identification, and file a currency transaction report."),
  certificate: t("Ask an admin to renew the certificate."),
  checkpoint: t("Ask an admin to check the disk and the checkpoints’ second folder."),
  clock: t("Ask an admin to check the server’s clock, then check each table’s shift."),
  closer_due: t("Count the tray with the dealer, and change the shift or close the table."),
  correction: t("Check the reason against the replay or the camera."),
  count_variance: t("Check the count, and correct it if it was mistyped. If it stands, see the report of differences."),
  deck_count: t("Take the deck out of play and count it by hand."),
  device_alarm: t("Go to the table and clear the device."),
  device_down: t("Check the device’s power and cable. Until it is back, the dealer enters hands by hand."),
  dispute: t("Hear the player, watch the replay, and rule under Manage the table."),
  fairness: t("Open Fairness, and follow what it says about the flag."),
  gap: t("Check the outage’s figures against the paper record."),
  large_payout: t("Check the hand and the payout in the replay."),
  locked: t("Find out who typed the wrong PINs. An admin can set a new one."),
  mispay: t("Watch the replay, and correct the round if chips are to move."),
  misread: t("Go to the table and check the pieces against the screen."),
  opener_differs: t("Count the tray again, and correct the opener or the last closer if one was mistyped."),
  owed: t("Order a fill, and see that the seat is paid."),
  record: t("Tell an admin and the regulator, and keep every backup and checkpoint."),
  tax_form: t("Get the player’s identification, and fill in the tax form."),
  tray_low: t("Order a fill under Manage the table."),
  void: t("Check the reason, and that every stake went back."),
};
