use std::{fs, thread, time::Duration};

use serde_json::{Value, json};

use crate::client::{Client, FOOLS_MATE};

fn ended(client: &Client) -> Value {
    for _ in 0..6000 {
        match client.get("/jobs").json()["jobs"].as_array().unwrap().last().unwrap() {
            job if job["state"] == "running" => thread::sleep(Duration::from_millis(10)),
            job => return job.clone(),
        }
    }
    panic!("the job has not ended");
}

#[test]
fn an_import_is_a_job_that_any_server_sees() {
    let client = Client::new();
    let other = Client::of(client.folder());
    let started = client.send("POST", "/jobs/import?name=a.pgn", format!("{FOOLS_MATE}{FOOLS_MATE}1. e5 *"));
    assert_eq!((started.status, &started.json()["state"]), (202, &json!("running")));
    let job = ended(&other);
    assert_eq!((&job["name"], &job["state"], &job["done"]), (&json!("a.pgn"), &json!("done"), &job["total"]));
    assert_eq!(["imported", "duplicates", "failed"].map(|count| job["report"][count].clone()), [1, 1, 1]);
    assert_eq!(other.send("DELETE", "/jobs/1", "").status, 204);

    client.send("POST", "/jobs/import", b"\x1f\x8b\x08\x00 packed");
    assert!(ended(&client)["problem"].as_str().unwrap().contains("gzip"));
    client.send("POST", "/jobs/import?encoding=klingon", "").assert_refused(400, "klingon");
    client.send("POST", "/jobs/9/cancel", "").assert_refused(404, "job 9");
}

#[test]
fn a_batch_review_goes_on_without_its_client_and_can_be_cancelled_from_anywhere() {
    let client = Client::new();
    client.import(format!("{FOOLS_MATE}1. e4 *"));
    client.post("/jobs/review", json!({ "filter": {}, "nodes": 500 }));
    let job = ended(&client);
    assert_eq!((&job["state"], &job["reviewed"], &job["total"]), (&json!("done"), &json!(2), &json!(2)));

    client.import(format!("1. d4 d5 {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(50)));
    let other = Client::of(client.folder());
    let id = client.post("/jobs/review", json!({ "filter": {}, "nodes": 10_000 })).json()["id"].clone();
    let cancelled = other.send("POST", &format!("/jobs/{id}/cancel"), "").json();
    assert_eq!((&cancelled["state"], &cancelled["total"]), (&json!("cancelled"), &json!(1)));
    // The job's file goes when its work has really ended.
    while fs::read_dir(client.folder().join("jobs")).unwrap().next().is_some() {
        thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(client.ids("reviewed=false"), [3]);
}
